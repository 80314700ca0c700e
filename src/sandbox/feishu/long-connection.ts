import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { onAbort } from "../../support/clock.ts";
import type { Transport } from "./delivery.ts";
import { decodeFrame, encodeFrame, type Frame, SERVICE_ID } from "./frame.ts";
import type { Route } from "./route.ts";
import { APP, type Tenant } from "./tenant.ts";

const MAX_CONNECTIONS = 50;

interface Connection {
  /** Frames sent before a client's first ping are lost, so none is sent before. */
  pinged: boolean;
  silent?: "events" | "everything";
}

export class LongConnection {
  /** What clients are told, in seconds. */
  readonly config = { PingInterval: 90, ReconnectCount: -1, ReconnectInterval: 90, ReconnectNonce: 25 };
  /** How many connections have ever been opened. */
  opened = 0;
  readonly #tenant: Tenant;
  readonly #connections = new Map<WebSocket, Connection>();
  readonly #tickets = new Set<string | null>();
  readonly #awaitingAck = new Map<string | undefined, (payload: Buffer) => void>();
  #deliveries = 0;

  constructor(tenant: Tenant) {
    this.#tenant = tenant;
  }

  /** How many connections would receive an event now. */
  get ready(): number {
    return [...this.#connections.values()].filter(({ pinged, silent }) => pinged && !silent).length;
  }

  drop(): void {
    for (const socket of this.#connections.keys()) socket.terminate();
    this.#connections.clear();
  }

  /** Makes the open connections drop events, and optionally pongs too, without closing them. */
  silence(what: "events" | "everything" = "everything"): void {
    for (const connection of this.#connections.values()) connection.silent = what;
  }

  readonly route: Route = {
    name: "ws.endpoint",
    method: "POST",
    path: "/callback/ws/endpoint",
    open: true,
    handle: ({ body, origin }) => {
      const refuse = (code: number, msg: string): Response => Response.json({ code, msg, data: {} });
      const { endpointCode } = this.#tenant.switches;
      if (endpointCode) return refuse(endpointCode, "refused");
      if (body.AppID !== APP.id || body.AppSecret !== APP.secret) return refuse(514, "auth failed");
      if (this.#connections.size >= MAX_CONNECTIONS) return refuse(1000040350, "too many connections");
      const device = this.#tenant.newId("");
      this.#tickets.add(device);
      const address = `${origin.replace(/^http/, "ws")}/ws/v2?fpid=1&device_id=${device}&service_id=${SERVICE_ID}`;
      return Response.json({ code: 0, msg: "", data: { URL: address, ClientConfig: this.config } });
    },
  };

  attach(server: Server): void {
    const sockets = new WebSocketServer({ noServer: true });
    server.on("upgrade", (request, stream, head) => {
      const device = new URL(request.url ?? "", "ws://local").searchParams.get("device_id");
      if (this.#tickets.delete(device)) sockets.handleUpgrade(request, stream, head, (socket) => this.#accept(socket));
      else stream.end("HTTP/1.1 403 Forbidden\r\nHandshake-Status: 514\r\nHandshake-Msg: auth failed\r\n\r\n");
    });
  }

  #accept(socket: WebSocket): void {
    const connection: Connection = { pinged: false };
    this.#connections.set(socket, connection);
    this.opened++;
    socket.on("error", () => socket.terminate());
    socket.on("close", () => {
      this.#connections.delete(socket);
      this.#tenant.changes.announce();
    });
    socket.on("message", (bytes: Buffer) => {
      try {
        this.#receive(socket, connection, decodeFrame(bytes));
      } catch {
        socket.close(1002, "malformed frame");
      }
    });
  }

  #receive(socket: WebSocket, connection: Connection, { method, headers, payload }: Frame): void {
    if (connection.silent === "everything") return;
    if (method === "data") this.#awaitingAck.get(headers.message_id)?.(payload);
    else if (headers.type === "ping") {
      socket.send(
        encodeFrame({ method, headers: { type: "pong" }, payload: Buffer.from(JSON.stringify(this.config)) }),
      );
      connection.pinged = true;
      this.#tenant.changes.announce();
    }
  }

  readonly transport: Transport = async (envelope, signal) => {
    const candidates = [...this.#connections].filter(([, { pinged }]) => pinged);
    const chosen = candidates[this.#deliveries++ % candidates.length];
    if (!chosen) throw new Error("No client is connected.");
    const id = this.#tenant.newId("frame_");
    const acked = new Promise<Buffer>((resolve, reject) => {
      this.#awaitingAck.set(id, resolve);
      onAbort(signal, () => reject(signal.reason));
    });
    if (!chosen[1].silent) this.#send(chosen[0], id, Buffer.from(JSON.stringify(envelope)));
    const ack = JSON.parse(String(await acked.finally(() => this.#awaitingAck.delete(id))));
    return { status: ack.code, body: Buffer.from(ack.data ?? "", "base64").toString() };
  };

  #send(socket: WebSocket, id: string, bytes: Buffer): void {
    const size = this.#tenant.switches.framePartBytes;
    const sum = Math.ceil(bytes.length / size);
    for (let seq = 0; seq < sum; seq++) {
      const headers = { type: "event", message_id: id, sum: String(sum), seq: String(seq), trace_id: id };
      socket.send(encodeFrame({ method: "data", headers, payload: bytes.subarray(seq * size, (seq + 1) * size) }));
    }
  }
}
