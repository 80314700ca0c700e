export const STYLE = `
:root{color-scheme:light dark;--page:#f7f5f2;--card:#fff;--ink:#23201d;--soft:#6b645d;--line:#e8e3dc;--brand:#c8431f;
--good:#1a7f55;--warn:#a8680a;--bad:#c5372f;--idle:#757069;--info:#2f62c9;--idle-paint:#d9d4cc}
@media(prefers-color-scheme:dark){:root{--page:#171514;--card:#211f1d;--ink:#efebe6;--soft:#a8a199;--line:#36322e;
--brand:#ff8a66;--good:#52c795;--warn:#e8b04b;--bad:#f47f77;--idle:#a29c94;--info:#86aaf7;--idle-paint:#4a4540}}
.good{--tone:var(--good)}.warn{--tone:var(--warn)}.bad{--tone:var(--bad)}.info{--tone:var(--info)}
.idle{--tone:var(--idle);--paint:var(--idle-paint)}
*{box-sizing:border-box}
body{margin:0;background:var(--page);color:var(--ink);overflow-wrap:anywhere;font-variant-numeric:tabular-nums;
font:15px/1.55 system-ui,-apple-system,"Segoe UI","PingFang SC","Microsoft YaHei","Noto Sans CJK SC",sans-serif}
a{color:var(--brand);text-decoration:none}a:hover{text-decoration:underline}
h1,h2,h3,p,ul,ol,dl,dd{margin:0;padding:0;list-style:none}
h1{font-size:24px;line-height:1.3}h2{font-size:16px}h3{font-size:15px}
code{font:13px ui-monospace,Menlo,Consolas,monospace}
summary{cursor:pointer;color:var(--soft);font-size:13px;padding:8px 0 0}
.soft{color:var(--soft);font-size:13px}
.top{background:var(--card);border-bottom:1px solid var(--line)}
nav,main{max-width:1120px;margin:auto;padding:0 20px}
nav{display:flex;align-items:center;gap:20px;white-space:nowrap}
nav a,nav button{color:var(--soft);padding:15px 0 13px;border:0;border-bottom:2px solid transparent;border-radius:0;background:none;font:inherit}
nav a[aria-current]{color:var(--ink);border-color:var(--brand);font-weight:600}
nav .brand{color:var(--ink);font-weight:700;display:flex;gap:8px;align-items:center}nav .end{margin-left:auto}
main{display:grid;gap:16px;padding-block:24px 56px;grid-template-columns:minmax(0,1fr)}
.title{display:grid;gap:8px}
.heading{display:flex;flex-wrap:wrap;gap:8px 16px;align-items:baseline;justify-content:space-between}
.card{background:var(--card);border:1px solid var(--line);border-radius:14px;padding:18px 20px;display:grid;gap:12px;
align-content:start;grid-template-columns:minmax(0,1fr)}
.pair,.tiles,.split{display:grid;gap:16px}.pair{grid-template-columns:repeat(2,minmax(0,1fr))}
.tiles{grid-template-columns:repeat(4,minmax(0,1fr))}.tiles .card{gap:0}.tiles b{font-size:28px;line-height:1.3}
.split{grid-template-columns:400px minmax(0,1fr);align-items:start}
.empty{color:var(--soft);text-align:center;padding:28px 12px;border:1px dashed var(--line);border-radius:10px}
.notice{color:var(--tone);background:color-mix(in srgb,var(--tone) 10%,transparent);padding:10px 14px;border-radius:10px}
.badge{color:var(--tone);background:color-mix(in srgb,var(--tone) 11%,transparent);font-size:12px;font-weight:600;
padding:2px 9px;border-radius:99px;white-space:nowrap}
.facts{display:flex;flex-wrap:wrap;gap:4px 10px;align-items:center}
.advisors{display:grid;gap:10px;grid-template-columns:repeat(auto-fill,minmax(min(300px,100%),1fr));align-items:start}details .advisors{margin-top:10px}
.advisors li{border:1px solid var(--line);border-radius:10px;padding:10px 12px}
.fault{display:grid;gap:4px;margin:8px 0 4px;padding-left:10px;border-left:3px solid var(--bad);font-size:14px}
.figures{display:flex;flex-wrap:wrap;gap:8px 32px}.figures li{display:grid}
.bars{display:grid;grid-template-columns:fit-content(36%) minmax(60px,1fr) max-content;gap:9px 12px;align-items:center;font-size:14px}
.track{width:100%;height:14px;border-radius:4px}.card>.track{background:var(--page)}
.bars hr{grid-column:1/-1;margin:0;border:0;border-top:1px solid var(--line)}.bars .soft{text-align:right}
.bars .note{grid-column:2/-1;text-align:left;margin-top:-7px;font-size:12px}
.bars .rule{grid-column:1/-1;color:var(--brand);font-size:12px;display:flex;gap:8px;align-items:center}
.rule:before,.rule:after{content:"";flex:1;border-top:1px dashed}
.paint{fill:var(--paint,var(--tone,var(--info)))}
.legend li:before{content:"";display:inline-block;width:9px;height:9px;border-radius:3px;margin-right:5px;background:var(--paint,var(--tone))}
svg text{fill:var(--soft);font-size:12px}svg line{stroke:var(--line)}.columns{width:100%;height:150px}
table{width:100%;border-collapse:collapse;font-size:13px}th{color:var(--soft);font-weight:400;white-space:nowrap}
th,td{padding:6px 0 6px 10px;text-align:right;border-top:1px solid var(--line);overflow-wrap:normal}
tr>:first-child{text-align:left;padding-left:0;overflow-wrap:anywhere}
.tasks li{padding:11px 0;border-top:1px solid var(--line);display:grid;gap:2px 16px;grid-template-columns:minmax(0,1fr) auto;align-items:center}
.tasks li:first-child{border:0;padding-top:0}.tasks .words{color:var(--ink);font-weight:600}
input,button{font:inherit;color:inherit;border:1px solid var(--line);border-radius:9px;padding:8px 14px;background:var(--card);min-width:0}
input{font-size:16px}button{cursor:pointer;white-space:nowrap}label{display:grid;gap:4px}
.primary{background:var(--brand);border-color:var(--brand);color:var(--card);font-weight:600}
.narrow{width:100%;max-width:400px;margin:10vh auto 0;padding:28px}
.timeline>li{position:relative;padding:0 0 22px 24px;margin-left:5px;border-left:2px solid var(--line);scroll-margin:16px}
.timeline>li:last-child{border-color:transparent;padding-bottom:0}
.timeline>li:before{content:"";position:absolute;left:-7px;top:5px;width:12px;height:12px;border-radius:50%;
background:var(--tone);box-shadow:0 0 0 5px var(--card)}
.timeline>li:target h3{color:var(--brand)}
dl{display:grid;grid-template-columns:132px minmax(0,1fr);gap:4px 14px;margin-top:6px;font-size:14px}
dt{color:var(--soft)}dd{white-space:pre-wrap;max-height:24em;overflow:auto}
.diagram{width:100%;max-width:420px;margin:auto}.diagram a:hover{text-decoration:none}
.diagram rect{fill:color-mix(in srgb,var(--tone) 9%,var(--card));stroke:color-mix(in srgb,var(--tone) 55%,var(--card))}
.diagram a:hover rect{stroke:var(--tone)}.diagram .name{fill:var(--ink);font-weight:600;font-size:13px}
.diagram .edge{fill:none;stroke:var(--idle);stroke-width:1.2;stroke-linejoin:round}.dashed{stroke-dasharray:4 4}marker path{fill:var(--idle)}
@media(min-width:861px){.split>:first-child{position:sticky;top:16px;max-height:calc(100vh - 32px);overflow:auto}}
@media(max-width:860px){.pair,.split{grid-template-columns:minmax(0,1fr)}.tiles{grid-template-columns:repeat(2,minmax(0,1fr));gap:10px}}
@media(max-width:560px){nav,main{padding-inline:12px}nav{gap:16px}nav .brand span{display:none}.card{padding:14px}h1{font-size:20px}
.tiles b{font-size:22px}.tasks li{grid-template-columns:minmax(0,1fr);gap:6px}dl{grid-template-columns:minmax(0,1fr);gap:0}
dt{font-size:12px;margin-top:6px}}
`;
