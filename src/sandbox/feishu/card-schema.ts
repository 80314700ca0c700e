import { z } from "zod";

// Properties that only change the look are named but not checked further.
const loose = (names: string): Record<string, z.ZodOptional<z.ZodUnknown>> =>
  Object.fromEntries(names.split(" ").map((name) => [name, z.unknown().optional()]));

const color = z.string().regex(/^[a-z][\w-]*$/, "colours are named tokens such as grey-300");

const text = (max = Number.POSITIVE_INFINITY): z.ZodType =>
  z.strictObject({
    tag: z.enum(["plain_text", "lark_md", "markdown"]),
    content: z.string().max(max),
    text_color: color.optional(),
    ...loose("element_id text_size text_align lines i18n_content"),
  });

const behaviors = z.array(
  z.discriminatedUnion("type", [
    z.strictObject({ type: z.literal("callback"), value: z.union([z.string(), z.record(z.string(), z.unknown())]) }),
    z.strictObject({
      type: z.literal("open_url"),
      default_url: z.string().regex(/^(https?|lark):\/\//),
      ...loose("pc_url ios_url android_url"),
    }),
  ]),
);

const component = <Tag extends string>(tag: Tag, shape: z.ZodRawShape, looks: string) =>
  z.strictObject({ tag: z.literal(tag), element_id: z.string().optional(), ...loose(`margin ${looks}`), ...shape });

const LAYOUT = "direction padding horizontal_spacing vertical_spacing horizontal_align vertical_align";
const BUTTON_TYPES = "default primary danger text primary_text danger_text primary_filled danger_filled laser";
const TEMPLATES = "blue wathet turquoise green yellow orange red carmine violet purple indigo grey default";

const elements: z.ZodType = z.lazy(() => z.array(element));
const interactive = {
  name: z.string().min(1).optional(),
  disabled: z.boolean().optional(),
  behaviors: behaviors.optional(),
};

const column = component("column", { elements }, `${LAYOUT} width weight background_style action`);

const element = z.discriminatedUnion("tag", [
  component("markdown", { content: z.string() }, "text_size text_align icon href i18n_content"),
  component("div", { text: text().optional() }, "width icon fields"),
  z.strictObject({ tag: z.literal("hr"), ...loose("element_id margin") }),
  component(
    "img",
    {
      img_key: z.string(),
      alt: text(),
      scale_type: z.enum(["crop_center", "crop_top", "fit_horizontal"]).optional(),
    },
    "title size corner_radius transparent preview",
  ),
  component(
    "button",
    {
      ...interactive,
      text: text(100),
      type: z.enum(BUTTON_TYPES.split(" ")).optional(),
      form_action_type: z.enum(["submit", "reset"]).optional(),
    },
    "value size width icon hover_tips disabled_tips confirm",
  ),
  component(
    "input",
    {
      ...interactive,
      required: z.boolean().optional(),
      placeholder: text(100).optional(),
      label: text().optional(),
      max_length: z.int().min(1).max(1000).optional(),
      input_type: z.enum(["text", "multiline_text", "password"]).optional(),
    },
    "value default_value width label_position rows auto_resize max_rows show_icon disabled_tips confirm",
  ),
  component("form", { name: z.string().min(1), elements }, LAYOUT),
  component(
    "collapsible_panel",
    {
      elements,
      expanded: z.boolean().optional(),
      background_color: color.optional(),
      border: z.strictObject({ color: color.optional(), corner_radius: z.string().optional() }).optional(),
      header: z.strictObject({
        title: text(),
        background_color: color.optional(),
        ...loose("vertical_align padding position width icon icon_position icon_expanded_angle"),
      }),
    },
    LAYOUT,
  ),
  component(
    "column_set",
    { columns: z.array(column) },
    "flex_mode horizontal_spacing horizontal_align background_style action",
  ),
  component(
    "chart",
    {
      chart_spec: z.unknown(),
      aspect_ratio: z.enum(["1:1", "2:1", "4:3", "16:9"]).optional(),
      height: z
        .string()
        .regex(/^(auto|[1-9]\d{0,2}px)$/)
        .optional(),
    },
    "color_theme preview",
  ),
  component(
    "table",
    { rows: z.array(z.unknown()), columns: z.array(z.unknown()) },
    "page_size row_height header_style",
  ),
]);

const chartData = z.object({ values: z.array(z.record(z.string(), z.unknown())) });
const data = z.union([chartData, z.array(chartData).min(1)]);
const chartField = z.union([z.string(), z.array(z.string()).min(1)]);

/** Of Feishu's thirteen types, those that the page can draw. */
export const chartSpecSchema = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["line", "bar"]), data, xField: chartField, yField: chartField }),
  z.object({ type: z.literal("pie"), data, categoryField: z.string(), valueField: z.string() }),
]);

export const cardSchema = z.strictObject({
  schema: z.literal("2.0"),
  config: z
    .strictObject({
      update_multi: z.boolean().optional(),
      streaming_mode: z.boolean().optional(),
      enable_forward: z.boolean().optional(),
      width_mode: z.enum(["default", "compact", "fill"]).optional(),
      summary: z.strictObject({ content: z.string(), ...loose("i18n_content") }).optional(),
      streaming_config: z.strictObject(loose("print_frequency_ms print_step print_strategy")).optional(),
      ...loose("locales style use_custom_translation enable_forward_interaction"),
    })
    .optional(),
  header: z
    .strictObject({
      title: text(),
      subtitle: text().optional(),
      template: z.enum(TEMPLATES.split(" ")).optional(),
      ...loose("icon padding text_tag_list i18n_text_tag_list"),
    })
    .optional(),
  body: z.strictObject({ elements, ...loose(LAYOUT) }),
  ...loose("card_link"),
});
