import { describe, expect, it } from "vitest";
import { AlarmKeeper } from "../../src/runtime/workers/alarm-keeper.ts";
import { ParkingClock } from "../../src/runtime/workers/parking-clock.ts";
import { DAY, HOUR, MINUTE, SECOND, sleep } from "../../src/support/clock.ts";
import { VirtualClock } from "../support/clock.ts";

/** An object whose platform, like Cloudflare's, runs one alarm at a time. */
function openObject() {
  const clock = new VirtualClock();
  const parking = new ParkingClock(clock);
  const object = { clock, parking, alarm: undefined, inAlarm: false, nextDue: () => undefined };
  let cancel = () => {};
  async function ring() {
    if (object.inAlarm) return;
    Object.assign(object, { alarm: undefined, inAlarm: true });
    await watch.onAlarm();
    object.inAlarm = false;
    await setAlarm(object.alarm);
  }
  async function setAlarm(at?: number) {
    cancel();
    object.alarm = at;
    if (at !== undefined) cancel = clock.after(at - clock.now(), ring);
  }
  const watch = new AlarmKeeper({
    alarms: { setAlarm, deleteAlarm: setAlarm },
    clock,
    nextDue: () => object.nextDue(),
    wake: () => parking.resume(),
    idle: () => parking.park(),
  });
  return Object.assign(object, { watch });
}

describe("an object's alarm", () => {
  it("is armed before the ack, stays in flight and near while work is open, and leaves no timer after", async () => {
    const object = openObject();
    const { clock, parking, watch } = object;
    parking.after(HOUR, () => {});
    await watch.during(async () => Object.assign(object, { nextDue: clock.now }));
    expect(object.alarm).toBe(clock.now());
    for (let second = 0; second < 60; second++) {
      await clock.advance(SECOND);
      await watch.during(async () => {});
      expect(object.inAlarm).toBe(true);
      expect(object.alarm).toBeLessThanOrEqual(clock.now() + 20 * SECOND);
    }
    object.nextDue = () => undefined;
    await clock.advance(SECOND);
    expect([object.alarm, object.inAlarm, clock.pending]).toEqual([undefined, false, 0]);
  });

  it("is all that waits for a far deadline, and then the parked timer fires", async () => {
    const object = openObject();
    const { clock, parking, watch } = object;
    const due = clock.now() + DAY;
    let firedAt: number;
    object.nextDue = () => (firedAt ? undefined : due);
    await watch.during(async () => parking.after(DAY, () => (firedAt = clock.now())));
    expect([object.alarm, clock.pending]).toEqual([due, 1]);
    await clock.advance(DAY + MINUTE);
    expect([firedAt, object.alarm, clock.pending]).toEqual([due, undefined, 0]);
  });

  it("does not park the timers of a request that is still being answered", async () => {
    const { clock, parking, watch } = openObject();
    const slow = watch.during(() => sleep(parking, SECOND));
    await watch.during(async () => {});
    await clock.advance(SECOND);
    expect(await slow).toBe(true);
  });
});

it("calls what fell due while parked once and in order, but not what was cancelled", async () => {
  const clock = new VirtualClock();
  const parking = new ParkingClock(clock);
  const called = [];
  parking.after(2 * SECOND, () => called.push("second"));
  parking.park();
  parking.after(SECOND, () => called.push("first"));
  parking.after(SECOND, () => called.push("cancelled"))();
  await clock.advance(MINUTE);
  expect(called).toEqual([]);
  parking.resume();
  parking.resume();
  await clock.advance(0);
  expect(called).toEqual(["first", "second"]);
});
