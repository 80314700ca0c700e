export const ROOT = "/cockpit";
export const TASKS = `${ROOT}/tasks`;
export const CHATS = `${ROOT}/chats`;

/** For a task's or a record's id. */
export const pathOf = (id: string): string => `${TASKS}/${encodeURIComponent(id)}`;

export const pathOfChat = (id: string): string => `${CHATS}/${encodeURIComponent(id)}`;

export const anchorOf = (id: string): string => `#${encodeURIComponent(id)}`;
