import { z } from "zod";
import { fields, Refusal, type Route } from "../route.ts";
import type { Resource, Tenant } from "../tenant.ts";
import { READ } from "./messages.ts";

const MB = 1024 * 1024;
const UPLOAD = ["im:resource", "im:resource:upload"];

const upload = z.object({ name: z.string(), bytes: z.instanceof(Uint8Array) });
const imageForm = z.object({ image_type: z.literal("message"), image: upload });
const fileForm = z.object({
  file_type: z.enum(["opus", "mp4", "pdf", "doc", "xls", "ppt", "stream"]),
  file_name: z.string().min(1),
  file: upload,
});

const SIGNATURES: Record<string, RegExp> = {
  "image/png": /^89504e47/,
  "image/jpeg": /^ffd8ff/,
  "image/gif": /^47494638/,
  "image/webp": /^52494646.{8}57454250/,
  "image/bmp": /^424d/,
  "image/x-icon": /^00000100/,
  "image/tiff": /^(49492a00|4d4d002a)/,
  "image/heic": /^.{8}66747970/,
};

export function imageTypeOf(bytes: Uint8Array): string | undefined {
  const start = Buffer.from(bytes.subarray(0, 12)).toString("hex");
  return Object.keys(SIGNATURES).find((type) => SIGNATURES[type]?.test(start));
}

function checkImage(bytes: Uint8Array): void {
  const type = imageTypeOf(bytes);
  if (!type) throw new Refusal(234011, "Can't recognize the image format.");
  const header = Buffer.from(bytes.subarray(0, 24));
  if (
    type === "image/png" &&
    header.length === 24 &&
    Math.max(header.readUInt32BE(16), header.readUInt32BE(20)) > 12000
  ) {
    throw new Refusal(234039, "Image resolution exceeds the limit.");
  }
}

export function keep(tenant: Tenant, resource: Resource): string {
  const key = tenant.newId(resource.kind === "image" ? "img_v3_" : "file_v3_");
  tenant.resources.set(key, resource);
  return key;
}

function checkLength(bytes: Uint8Array, max: number): void {
  if (bytes.length === 0) throw new Refusal(234010, "File's size can't be 0.");
  if (bytes.length > max) throw new Refusal(234006, "The file size exceed the max value.");
}

export function download({ bytes, name, kind }: Resource): Response {
  const headers = {
    "content-type": (kind === "image" && imageTypeOf(bytes)) || "application/octet-stream",
    "content-length": String(bytes.length),
    "content-disposition": `attachment; filename*=UTF-8''${encodeURIComponent(name)}`,
  };
  return new Response(bytes as Uint8Array<ArrayBuffer>, { headers });
}

export const fileRoutes = (tenant: Tenant): Route[] => [
  {
    name: "image.upload",
    method: "POST",
    path: "/open-apis/im/v1/images",
    scopes: UPLOAD,
    handle({ body }) {
      const { image } = fields(imageForm, body, 234001);
      checkLength(image.bytes, 10 * MB);
      checkImage(image.bytes);
      return { image_key: keep(tenant, { ...image, kind: "image", byBot: true }) };
    },
  },
  {
    name: "file.upload",
    method: "POST",
    path: "/open-apis/im/v1/files",
    scopes: UPLOAD,
    handle({ body }) {
      const { file, file_name: name } = fields(fileForm, body, 234001);
      checkLength(file.bytes, 30 * MB);
      return { file_key: keep(tenant, { kind: "file", name, bytes: file.bytes, byBot: true }) };
    },
  },
  {
    name: "image.get",
    method: "GET",
    path: "/open-apis/im/v1/images/:key",
    handle({ params }) {
      const resource = tenant.resources.get(params.key ?? "");
      if (!resource?.byBot) throw new Refusal(234008, "The app is not the resource sender.");
      return download(resource);
    },
  },
  {
    name: "resource.get",
    method: "GET",
    path: "/open-apis/im/v1/messages/:id/resources/:key",
    scopes: READ,
    handle({ params: { id, key = "" }, query }) {
      const message = tenant.message(id);
      const resource = tenant.resources.get(key);
      if (!tenant.chats.get(message.chatId)?.hasBot) throw new Refusal(234004, "App not in chat.");
      if (["interactive", "merge_forward"].includes(message.type))
        throw new Refusal(234043, "Unsupported message type.");
      if (!resource || message.upperId || message.recalled || !message.content.includes(key)) {
        throw new Refusal(234003, "File not in msg.");
      }
      if (query.get("type") !== resource.kind) throw new Refusal(234001, "Invalid request param: type.");
      if (resource.bytes.length > 100 * MB) throw new Refusal(234037, "Downloaded file size exceeds limit.");
      return download(resource);
    },
  },
];
