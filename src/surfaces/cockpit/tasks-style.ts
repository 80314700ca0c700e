export const TASKS_STYLE = `
.find{grid-template-columns:minmax(0,3fr) minmax(0,2fr) auto auto auto;align-items:end}
.find label{grid-template-columns:minmax(0,1fr)}.find input,.find select,.find button{height:42px}
select{font:inherit;font-size:16px;color:inherit;border:1px solid var(--line);border-radius:9px;padding:8px 10px;background:var(--card)}
.outcomes{gap:8px}.outcomes a{font-size:13px;padding:4px 11px}.outcomes [aria-current]{background:var(--tone);color:var(--card)}
.tasks .badge{justify-self:start}.asker,.chat{color:var(--ink)}.asker{font-weight:600}
mark{background:color-mix(in srgb,var(--warn) 25%,transparent);color:inherit;border-radius:3px}
.verbatim{white-space:pre-wrap}.question{max-height:24em;overflow:auto}
.markdown{white-space:normal}.markdown>*+*,.markdown blockquote>*+*{margin-top:8px}.markdown h4{margin-bottom:0;font-size:1.05em}
.markdown>:first-child{margin-top:0}.markdown ul,.markdown ol{list-style:revert;padding-left:1.7em}
.markdown code{background:var(--page);border-radius:5px;padding:1px 5px}.markdown pre code{padding:0}
.markdown pre{background:var(--page);border-radius:9px;padding:10px 12px;margin-bottom:0;overflow:auto}
.markdown blockquote{margin-inline:0;margin-bottom:0;padding-left:12px;border-left:3px solid var(--line);color:var(--soft)}
.markdown hr{border:0;border-top:1px solid var(--line)}.scrolls{overflow:auto}.markdown table{width:auto}
.markdown :is(th,td):nth-child(n){text-align:left;padding:5px 10px;border:1px solid var(--line);overflow-wrap:normal;min-width:4em}
.markdown tr>.right:nth-child(n){text-align:right}.markdown tr>.center:nth-child(n){text-align:center}
.items{max-height:32em;overflow:auto}
@media(max-width:400px){nav{gap:0 9px;font-size:13px;flex-wrap:wrap}}
@media(max-width:860px){.find{grid-template-columns:repeat(2,minmax(0,1fr));gap:8px}.find .wide{grid-column:1/-1}.find input{padding-inline:8px}}
`;
