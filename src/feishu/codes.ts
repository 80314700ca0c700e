/** Holds no secret. With no `status`, no answer came, and the call may or may not have taken effect. */
export interface CallFailure {
  status?: number;
  code?: number;
  message: string;
  retryAfterMs?: number;
  /** It was the token request that failed, so the call itself was never made. */
  noToken?: boolean;
}

const codes = (...list: number[]): ReadonlySet<number | undefined> => new Set(list);

/** Token, scope, quota and address checks, made before any API sees the call. */
const GATEWAY_CODE = /^99991\d{3}$/;

/** Feishu's error codes, by what they call for. */
export const CODES = {
  token: codes(99991661, 99991663, 99991664, 99991665, 99991671),
  rate: codes(99991400, 230020),
  /** A click is being handled, or a uuid clashed. */
  busy: codes(200810, 200770),
  /** Feishu's own faults, which it also reports under HTTP 200 and 400. */
  internal: codes(2200, 300120),
  stillSending: codes(230049),
  quota: codes(99991403),
  scope: codes(99991672),
  /** A missing permission, or an external group. */
  permission: codes(230027),
  address: codes(99991401),
  botOff: codes(230006),
  tooLarge: codes(234006, 234037, 234039),
  sequence: codes(300317),
  streamClosed: codes(200510, 200850, 300309),
  recalled: codes(230011, 230110),
  /**
   * For a reply: the message replied to is gone, hidden or closed to replies. For an edit: it can no longer be edited.
   */
  unanswerable: codes(230019, 230050, 230054, 230071, 230072, 230075, 230111, 231003, 99992354),
  expired: codes(200750, 230031, 300311),
  unknownCard: codes(200740),
  /** A card entity can go into only one message. */
  alreadyBound: codes(200780),
  unreachable: codes(230002, 230013, 230018, 230027, 230029, 230034, 230035, 230038, 230053, 232009),
  /** Those of `unreachable` that say that the bot was removed, or the chat dissolved. */
  notInChat: codes(230002, 232009),
  audit: codes(230028),
  sensitive: codes(230022),
  rejected: codes(
    ...[10002, 11310, 100290, 200550, 200570, 200621, 200860, 200861, 230001, 230017, 230025, 230055, 230099, 99992402],
    ...[300301, 300302, 300303, 300305, 300307, 300310, 300312, 300313],
  ),
};

/** For a failure that is not temporary: whether Feishu refuses the app itself, and not just this call. */
export const refusesApp = ({ code, noToken }: CallFailure): boolean =>
  noToken === true || CODES.botOff.has(code) || GATEWAY_CODE.test(String(code));

/** Whether the same call can be expected to work later, with nobody's help. */
export function isTemporary({ status, code }: CallFailure): boolean {
  if (CODES.quota.has(code)) return false;
  if (code === undefined) return status !== 413;
  return (
    [CODES.token, CODES.rate, CODES.busy, CODES.internal, CODES.stillSending].some((kind) => kind.has(code)) ||
    status === 429 ||
    Number(status) >= 500
  );
}

/** Message calls wrap a card's fault in 230099, and name its own code only in the message. */
export const subCodeOf = ({ code, message }: CallFailure): number | undefined =>
  Number(/ErrCode: ?(\d+)/.exec(message)?.[1]) || code;

/** Whether Feishu refused the call without saying that it always will, or when it will not. */
export function isUnexplained(failure: CallFailure): boolean {
  const { status = 0, code, message } = failure;
  if (code === undefined || refusesApp(failure) || status === 413 || status === 429 || status >= 500) return false;
  if (CODES.internal.has(code) || CODES.internal.has(subCodeOf(failure))) return true;
  // Feishu uses its general card error also for a card that is locked by a click.
  if (CODES.rejected.has(code)) return CODES.busy.has(subCodeOf(failure)) || /\block/i.test(message);
  return !Object.values(CODES).some((kind) => kind.has(code));
}
