import { useAction } from "../../../ui/staff/hooks.ts";
import { language, t } from "../../../ui/staff/language.ts";
import { Button, Card, Field } from "../../../ui/staff/ui.tsx";
import { explain } from "../../../ui/staff/words.ts";
import { FileButton } from "../parts.tsx";
import { api } from "../session.ts";
import { readList, write } from "./draft.ts";
import { Address, type Bound, Colour, Paragraph, Text, useEditing, useField } from "./fields.tsx";
import { resize, type Shape, shapes } from "./resize.ts";

function Pictures({ shape, many = false, ...props }: Bound & { shape: Shape; many?: boolean }) {
  const { path, label } = props;
  const { edit } = useEditing();
  const { text, entries, field, set } = useField(props);
  const action = useAction();
  const hashes = many ? entries : [text].filter(Boolean);

  async function upload(files: File[]) {
    for (const file of files) {
      const { hash } = await api.post<{ hash: string }>("/admin/pictures", await resize(file, shape));
      edit((draft) => write(draft, path, many ? [...new Set([...readList(draft, path), hash])] : hash));
    }
  }
  const remove = (index: number) =>
    many ? edit((draft) => write(draft, `${path}[${index}]`, undefined)) : set(undefined);
  return (
    <Field {...field} error={action.error ? explain(action.error) : field.error}>
      {({ id }) => (
        <>
          <div class="pictures">
            {hashes.map((hash, index) => (
              <span key={hash}>
                <img src={api.picture(hash)} alt={`${label} ${index + 1}`} />
                <Button
                  once
                  kind="quiet small"
                  label={`${t("Remove", "移除")} ${label} ${index + 1}`}
                  onClick={() => remove(index)}
                >
                  ×
                </Button>
              </span>
            ))}
          </div>
          <FileButton
            id={id}
            accept="image/png,image/jpeg,image/webp"
            multiple={many}
            disabled={action.busy}
            onFiles={(_, files) => action.run(() => upload(files))}
          >
            {action.busy ? t("Uploading…", "上传中…") : t("Upload", "上传")}
          </FileButton>
        </>
      )}
    </Field>
  );
}

export function Brand() {
  return (
    <Card title={t("Branding", "品牌")}>
      <div class="fields">
        <Text path="brand.name" label={t("Shop name", "商家名称")} />
        <Colour path="brand.color" label={t("Brand colour", "品牌色")} />
        <Colour path="brand.background" label={t("Background colour", "背景色")} />
        <Pictures path="brand.logo" label={t("Logo", "标志")} shape={shapes.logo} />
        <Pictures
          path="brand.share_image"
          label={t("Link-preview image", "分享预览图")}
          hint={t("Cut to 1200 × 630.", "裁剪为 1200 × 630。")}
          shape={shapes.share}
        />
        <Pictures
          path="brand.tiles"
          label={t("Product photos as tiles", "用商品照片做方块")}
          hint={t(
            "Cut to squares. They take the place of the first built-in pictures, so choose ones that are easy to tell apart.",
            "裁剪为正方形，依次替换内置图案。请选择容易区分的照片。",
          )}
          shape={shapes.tile}
          many
          wide
        />
        <Address
          path="brand.shop_url"
          label={t("Link to the shop", "店铺链接")}
          hint={t(
            "Offered before the start, after the end and when sold out.",
            "活动未开始、已结束或领完时，引导顾客前往。",
          )}
        />
        <Address path="brand.terms_url" label={t("Link to the full terms", "完整条款链接")} />
      </div>
    </Card>
  );
}

/** One language's wording. Its labels name the language, unless it is the console's own. */
function Wording({ code, name }: { code: string; name: string }) {
  const at = `texts.${code}`;
  const label = (en: string, zh: string) =>
    code === language() ? t(en, zh) : t(`${en} (${name})`, `${zh}（${name}）`);
  return (
    <div class="part">
      <h3>{name}</h3>
      <div class="fields">
        <Text
          path={`${at}.title`}
          label={label("Headline", "主标题")}
          hint={t("Empty: the campaign's title.", "留空则使用活动名称。")}
          wide
        />
        <Text path={`${at}.tagline`} label={label("Tagline", "副标题")} wide />
        <Paragraph path={`${at}.terms`} label={label("Terms", "活动条款")} />
        <Paragraph
          path={`${at}.consent`}
          label={label("Consent wording", "授权同意文字")}
          hint={t(
            "Shown beside the box that a shopper ticks to give an email or a phone number.",
            "顾客留下邮箱或手机号时需要勾选同意。",
          )}
        />
      </div>
    </div>
  );
}

/** Both languages are always in view, because shoppers may be shown either. */
export function Texts() {
  const wordings = [
    <Wording key="en" code="en" name={t("English", "英文")} />,
    <Wording key="zh" code="zh" name={t("Chinese", "中文")} />,
  ];
  return <Card title={t("Texts", "文案")}>{language() === "zh" ? wordings.reverse() : wordings}</Card>;
}
