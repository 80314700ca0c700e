import type { Process } from "./process.ts";

/** Faults to plant in a started bot, to show that the invariants can fail. */
export const BUGS = {
  /** A tool's start is not stored, so a restart cannot know that it ran. */
  unrecordedStart({ bot }: Process) {
    const { toolRuns } = bot.services;
    const { update } = toolRuns;
    toolRuns.update = (id, change) => (change.status === "started" ? undefined : update(id, change));
  },

  /** The ack does not wait for the commit. */
  earlyAck({ bot }: Process) {
    const { receive } = bot;
    bot.receive = async (event) => void receive(event).catch(() => {});
  },

  /** The receipt's marker is stored after the answer's self-check. */
  lateMarker({ bot }: Process) {
    const { consultations } = bot.services;
    const { mark } = consultations;
    consultations.mark = (entry) => {
      mark(entry);
      if (entry.marker.kind === "audit_passed") mark({ ...entry, marker: { kind: "verified" } });
    };
  },

  /** A conclusion loses its text on the way to the writer. */
  blankConclusion({ bot }: Process) {
    const { book } = bot.services;
    const { write } = book;
    book.write = ({ task, record }, context) =>
      write({ task, record: record.kind === "conclusion" ? { ...record, decision: "" } : record }, context);
  },

  /** A reminder is stored after the transaction that moves its schedule on. */
  lateReminder({ bot, clock }: Process) {
    const { outbox } = bot.services;
    const { post } = outbox;
    outbox.post = (one) => void (one.id.startsWith("s-") ? clock.after(0, () => post(one)) : post(one));
  },

  /** A schedule is moved on after the transaction that stores its reminder, whose id is new each time. */
  lateAdvance({ bot, clock }: Process) {
    const { outbox, schedules } = bot.services;
    const [{ post }, { update }] = [outbox, schedules];
    outbox.post = (one) => post(one.id.startsWith("s-") ? { ...one, id: `${one.id}/${clock.now()}` } : one);
    schedules.update = (...change) => void clock.after(0, () => update(...change));
  },

  /** A restart does not take up what was left unsent. */
  unsentForgotten({ world }: Process) {
    world.disk.sqlite.exec("update outbox_posts set pending = 0");
  },
};
