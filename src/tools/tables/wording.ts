import type { Wording } from "../../support/language.ts";

const figure = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");
const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

const en = {
  facts: {
    rows: (count: number) => counted(count, "row"),
    tables: (count: number) => counted(count, "table"),
    slides: (count: number) => counted(count, "slide"),
  },
  linked: { sheet: "Feishu sheet", bitable: "Feishu base" },
  table: (number: number) => `Table ${number}`,
  slide: (number: number) => `Slide ${number}`,
  speakerNotes: "Speaker notes",
  wordParts: {
    header: "Page header",
    footer: "Page footer",
    footnotes: "Footnotes",
    endnotes: "Endnotes",
    comments: "Comments",
  },
  moreRows: (count: number) => `[${counted(count, "more row")}]`,
  picturesUnread: (count: number) =>
    `Its pictures, charts and embedded objects (${count}) were not read; send screenshots of those that matter.`,
  annotationsUnread: (count: number) =>
    `Its comments and text boxes (${count}) were not read; paste the text of those that matter.`,
  row: (number: number, text: string) => `row ${number} "${text}"`,
  noUnit: "none",
  moreRemarks: (count: number) => `(And ${count} more of this kind.)`,
  setAside: {
    titles: "above the header",
    units: "as units",
    totals: "as totals",
    repeatedHeaders: "as a repeated header",
    footnotes: "as notes below the table",
  },
  change: {
    setAside: (why: string, rows: string[], count: number) =>
      `Set aside ${why}: ${rows.join(", ")}${count > rows.length ? ` and ${figure(count - rows.length)} more` : ""}.`,
    emptyRows: "Empty rows were skipped.",
    joinedHeader: (rows: number[]) => `Rows ${rows.join(" and ")} were joined into one header.`,
    merged: "Text that is merged down several rows was repeated in each.",
    renamed: (names: string[]) => `Columns without a name of their own are called ${names.join(", ")}.`,
    converted: (column: string, example: string) => `"${column}" was converted, as in ${example}.`,
    emptied: (column: string, count: number, examples: string[]) =>
      `In "${column}", ${counted(count, "cell")} with ${examples.join(", ")} counted as empty.`,
    ids: (column: string) => `"${column}" looks like ids and was kept as text.`,
    secrets: (count: number) => `Secrets were removed from ${counted(count, "cell")}.`,
    beijingTime: "Dates are in Beijing time.",
    crossSheet:
      "Feishu gives no results for array formulas or those that refer to other sheets; if there are any, send it as .xlsx.",
    hiddenSheet: "This sheet is hidden, and was read too.",
    hiddenRows: (count: number) => `Rows that are hidden or filtered out (${figure(count)}) are included.`,
  },
  doubt: {
    noHeader:
      "No header was found, so the first row counts as data and the columns are called A, B, C. If it is one, give its columns names in words.",
    misfits: {
      number: (column: string, count: number, row: number, value: string) =>
        `"${column}" has ${counted(count, "cell")} with no number, such as "${value}" in row ${row}. They stay text, and a sum has to leave them out.`,
      date: (column: string, count: number, row: number, value: string) =>
        `"${column}" has ${counted(count, "cell")} with no date, such as "${value}" in row ${row}. They stay as written.`,
    },
    decimalMark: (column: string, row: number, value: string, taken?: number, other?: number) =>
      `In "${column}", "${value}" in row ${row} was read as ${taken} but could mean ${other}. If it does, say so or send the table as .xlsx.`,
    dateOrder: (column: string, row: number, value: string) =>
      `In "${column}" it is unclear whether the day or the month comes first, as in "${value}" in row ${row}, so it stays text. Say which it is.`,
    units: (column: string, units: string[]) =>
      `"${column}" mixes units (${units.join(", ")}), so its numbers may not be comparable. Give the unit a column of its own.`,
    roundedId: (column: string, row: number, value: string) =>
      `If "${column}" holds ids, their last digits were lost when it was saved, as in ${value} in row ${row}. Export the column as text.`,
    longRows: (count: number, row: number, delimiter: string) =>
      `There are more cells than the header names in ${counted(count, "row")}, first in row ${row}, so values may be in the wrong column. Put a cell that holds ${JSON.stringify(delimiter)} in double quotes.`,
    shortRows: (count: number, row: number) =>
      `There are fewer cells than the header names in ${counted(count, "row")}, first in row ${row}. The missing ones count as empty.`,
    uncomputed: (count: number, cell: string) =>
      `No result was saved for ${counted(count, "formula")}, first in ${cell}, so they count as empty. Open the file in Excel or WPS, save it and send it again.`,
    totals: (row: string) =>
      `The ${row} sounds like totals but is not the sum of the rows above, so it counts as data. Say if such rows should be left out.`,
    tableBelow: (row: string) =>
      `A second table seems to begin at ${row}. Its rows count as the first table's, so a result over all rows mixes the two. Put each table on a sheet of its own.`,
    tableBeside: (column: string) =>
      `A second table seems to stand beside the first, from column ${column}. They were read as one, so a row may join cells that do not belong together. Put each table on a sheet of its own.`,
    allZero:
      "Every formula has the result 0 and was probably never computed. Open the file in Excel or WPS, save it and send it again.",
    garbled: "Some characters could not be decoded and show as �. If they matter, save the file as UTF-8.",
    tabsUnread: (names: string[]) =>
      `These tabs are no plain sheets and were not read: ${names.join(", ")}. Send them as .xlsx.`,
  },
  limit: {
    rows: (limit: number) => `It has more than ${figure(limit)} rows, which is the limit. Filter or split it.`,
    cells: (limit: number) =>
      `It has more than ${figure(limit)} cells, which is the limit here. Remove columns, or split it.`,
    size: (megabytes: number) =>
      `Unpacked it is larger than ${megabytes} MB, which is the limit here. Send only the part that matters.`,
  },
  refusal: {
    empty: "There is no text or table in it.",
    notText: "It is named as a table but is not text. Save it as .xlsx, or as CSV in UTF-8.",
    quotes: (line: number) =>
      `A quote that opens in line ${line} is not closed, so its rows cannot be told apart. Mend it, or send the table as .xlsx.`,
    damaged: "The file is damaged or incomplete. Open it, save it again and send the copy.",
    encrypted: "The file is encrypted. Send a copy without a password or other protection.",
    oldFormat:
      "The old Office formats (.xls, .doc, .ppt) and WPS's own are not read. Save it as .xlsx, .docx or .pptx.",
    otherFormat: "This format (such as .xlsb, .ods or .odt) is not read. Save it as .xlsx, .docx or .pptx.",
    archive: "Archives are not opened. Send the files in it.",
    tooHeavy: "Reading it took more time or memory than is allowed. Send only the part that matters.",
  },
};

const zh: typeof en = {
  facts: {
    rows: (count) => `${figure(count)} 行`,
    tables: (count) => `${count} 张表`,
    slides: (count) => `${count} 页`,
  },
  linked: { sheet: "飞书电子表格", bitable: "飞书多维表格" },
  table: (number) => `表 ${number}`,
  slide: (number) => `第 ${number} 页`,
  speakerNotes: "演讲者备注",
  wordParts: { header: "页眉", footer: "页脚", footnotes: "脚注", endnotes: "尾注", comments: "批注" },
  moreRows: (count) => `[还有 ${figure(count)} 行]`,
  picturesUnread: (count) => `其中的 ${count} 个图片、图表或嵌入对象没有读，如有需要请截图发来。`,
  annotationsUnread: (count) => `其中的 ${count} 个批注或文本框没有读，如有需要请把文字贴过来。`,
  row: (number, text) => `第 ${number} 行「${text}」`,
  noUnit: "无单位",
  moreRemarks: (count) => `（另有 ${count} 条类似说明。）`,
  setAside: {
    titles: "表头上方的内容",
    units: "单位行",
    totals: "汇总行",
    repeatedHeaders: "重复的表头",
    footnotes: "表格下方的说明",
  },
  change: {
    setAside: (why, rows, count) =>
      `${why}未计入数据：${rows.join("、")}${count > rows.length ? `等 ${figure(count)} 行` : ""}。`,
    emptyRows: "已跳过空行。",
    joinedHeader: (rows) => `第 ${rows.join("、")} 行已合成一个表头。`,
    merged: "跨行合并的文字已填入每一行。",
    renamed: (names) => `无名或重名的列记作 ${names.join("、")}。`,
    converted: (column, example) => `「${column}」已转换，如 ${example}。`,
    emptied: (column, count, examples) => `「${column}」里 ${figure(count)} 个 ${examples.join("、")} 按空值处理。`,
    ids: (column) => `「${column}」像是编号，保留为文本。`,
    secrets: (count) => `已隐去 ${figure(count)} 个单元格里的密钥或密码。`,
    beijingTime: "日期按北京时间读取。",
    crossSheet: "飞书不提供跨表引用和数组公式的结果，如有这类公式，请导出为 .xlsx 发来。",
    hiddenSheet: "这是隐藏的工作表，也一并读了。",
    hiddenRows: (count) => `包含 ${figure(count)} 个被隐藏或筛选掉的行。`,
  },
  doubt: {
    noHeader: "没有找到表头，第一行按数据处理，各列记作 A、B、C。如果第一行就是表头，请用文字给各列命名。",
    misfits: {
      number: (column, count, row, value) =>
        `「${column}」有 ${figure(count)} 个单元格不是数字，如第 ${row} 行的「${value}」，已保留为文本，求和时需排除。`,
      date: (column, count, row, value) =>
        `「${column}」有 ${figure(count)} 个单元格不是日期，如第 ${row} 行的「${value}」，已保留原样。`,
    },
    decimalMark: (column, row, value, taken, other) =>
      `「${column}」第 ${row} 行的「${value}」按 ${taken} 读取，但也可能是 ${other}。如果是后者请说明，或改发 .xlsx。`,
    dateOrder: (column, row, value) =>
      `「${column}」分不清日在前还是月在前，如第 ${row} 行的「${value}」，已保留为文本。请说明是哪一种。`,
    units: (column, units) =>
      `「${column}」混用了不同单位（${units.join("、")}），数字未必能直接比较或相加。请把单位另放一列。`,
    roundedId: (column, row, value) =>
      `如果「${column}」是编号，它的末几位在保存时已经丢失，如第 ${row} 行的 ${value}。请把这一列设为文本后重新导出。`,
    longRows: (count, row, delimiter) =>
      `有 ${figure(count)} 行的单元格比表头多（最早在第 ${row} 行），数据可能错列。含 ${JSON.stringify(delimiter)} 的单元格请加上英文双引号。`,
    shortRows: (count, row) => `有 ${figure(count)} 行的单元格比表头少（最早在第 ${row} 行），缺的按空值处理。`,
    uncomputed: (count, cell) =>
      `有 ${figure(count)} 个公式没有保存计算结果（最早在 ${cell}），按空值处理。请用 Excel 或 WPS 打开并保存后再发。`,
    totals: (row) => `${row}像是汇总行，但不等于上面各行之和，已按数据处理。如果这类行应当排除，请说明。`,
    tableBelow: (row) =>
      `从${row}起像是另一张表，它的行已算在第一张表里，对所有行计算会把两张表混在一起。请把每张表单独放一个工作表。`,
    tableBeside: (column) =>
      `从 ${column} 列起像是并排的另一张表，已按一张表读取，同一行的内容未必相关。请把每张表单独放一个工作表。`,
    allZero: "所有公式的结果都是 0，很可能从未计算过。请用 Excel 或 WPS 打开并保存后再发。",
    garbled: "有些字符无法解码，显示为 �。如有影响，请另存为 UTF-8 后再发。",
    tabsUnread: (names) => `这些标签页不是普通工作表，没有读：${names.join("、")}。请导出为 .xlsx 发来。`,
  },
  limit: {
    rows: (limit) => `超过了 ${figure(limit)} 行的上限，请筛选或拆分后再发。`,
    cells: (limit) => `超过了 ${figure(limit)} 个单元格的上限，请删去不需要的列，或拆分后再发。`,
    size: (megabytes) => `解压后超过了 ${megabytes} MB 的上限，请只发需要的部分。`,
  },
  refusal: {
    empty: "里面没有文字或表格。",
    notText: "文件名像表格，内容却不是文本。请另存为 .xlsx 或 UTF-8 的 CSV。",
    quotes: (line) => `第 ${line} 行的引号没有闭合，无法分清各行。请改正，或改发 .xlsx。`,
    damaged: "文件已损坏或不完整，请打开后重新保存再发。",
    encrypted: "文件已加密，请去掉密码或其他保护后再发。",
    oldFormat: "读不了旧版 Office 格式（.xls、.doc、.ppt）和 WPS 专有格式，请另存为 .xlsx、.docx 或 .pptx。",
    otherFormat: "读不了这种格式（如 .xlsb、.ods、.odt），请另存为 .xlsx、.docx 或 .pptx。",
    archive: "不解压压缩包，请把里面的文件直接发来。",
    tooHeavy: "读取所需的时间或内存超过了上限，请只发需要的部分。",
  },
};

export const TABLE_WORDING: Wording<typeof en> = { en, zh };

export type TableSentences = typeof en;
