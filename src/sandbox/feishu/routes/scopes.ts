import type { Route } from "../route.ts";
import type { Tenant } from "../tenant.ts";

const APPLIED_FOR = [
  "application:app_slash_command:read",
  "application:app_slash_command:write",
  "base:app:read",
  "base:field:read",
  "base:record:retrieve",
  "base:table:read",
  "cardkit:card:write",
  "contact:contact.base:readonly",
  "contact:group:readonly",
  "contact:user.department:readonly",
  "docs:permission.member:create",
  "docs:document.content:read",
  "docs:permission.member:retrieve",
  "docs:permission.setting:read",
  "docx:document.block:convert",
  "docx:document:create",
  "docx:document:readonly",
  "docx:document:write_only",
  "im:chat.members:bot_access",
  "im:chat.members:read",
  "im:chat:read",
  "im:message.group_at_msg:readonly",
  "im:message.group_msg",
  "im:message.p2p_msg:readonly",
  "im:message:readonly",
  "im:message:send_as_bot",
  "im:resource",
  "sheets:spreadsheet:readonly",
  "task:task:writeonly",
  "wiki:member:retrieve",
  "wiki:node:read",
  "wiki:node:retrieve",
  "wiki:space:read",
];

export const scopeRoutes = (tenant: Tenant): Route[] => [
  {
    name: "scope.list",
    method: "GET",
    path: "/open-apis/application/v6/scopes",
    handle() {
      const granted = APPLIED_FOR.filter((scope) => tenant.grants(scope));
      const listed = granted.map((scope_name) => ({ scope_name, grant_status: 1, scope_type: "tenant" }));
      return { scopes: [...listed, ...tenant.switches.alsoListedScopes] };
    },
  },
];
