import type { Schema } from "../../../api/types.ts";
import { type Language, languages } from "../../../i18n/languages.ts";
import { Field } from "../../../ui/staff/controls.tsx";
import { useAction } from "../../../ui/staff/hooks.ts";
import { language, phrase } from "../../../ui/staff/language.ts";
import { explain } from "../../../ui/staff/problems.ts";
import { Button, Card } from "../../../ui/staff/ui.tsx";
import { FileButton } from "../components/files.tsx";
import { api } from "../session.ts";
import { t } from "../words.ts";
import { readList, write } from "./draft.ts";
import { Address, type BoundProps, Colour, Paragraph, Text, useEditing, useField } from "./fields.tsx";
import { resize, type Shape, shapes } from "./resize.ts";

function Pictures({ shape, many = false, ...props }: BoundProps & { shape: Shape; many?: boolean }) {
  const { path, label } = props;
  const { edit } = useEditing();
  const { text, entries, field, set } = useField(props);
  const action = useAction();
  const hashes = many ? entries : [text].filter(Boolean);

  async function upload(files: File[]) {
    for (const file of files) {
      const { hash } = await api.post<Schema<"UploadedPicture">>("/admin/pictures", await resize(file, shape));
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
                  label={`${t("common.remove")} ${label} ${index + 1}`}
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
            {action.busy ? t("brand.uploading") : t("brand.upload")}
          </FileButton>
        </>
      )}
    </Field>
  );
}

export function Brand() {
  return (
    <Card title={t("common.branding")}>
      <div class="fields">
        <Text path="brand.name" label={t("brand.shopName")} />
        <Colour path="brand.color" label={t("brand.brandColour")} />
        <Colour path="brand.background" label={t("brand.backgroundColour")} />
        <Pictures path="brand.logo" label={t("brand.logo")} shape={shapes.logo} />
        <Pictures
          path="brand.share_image"
          label={t("brand.linkPreviewImage")}
          hint={t("brand.shareImageHint")}
          shape={shapes.share}
        />
        <Pictures
          path="brand.tiles"
          label={t("brand.tiles")}
          hint={t("brand.tilesHint")}
          shape={shapes.tile}
          many
          wide
        />
        <Address path="brand.shop_url" label={t("brand.linkToShop")} hint={t("brand.shopLinkHint")} />
        <Address path="brand.terms_url" label={t("brand.termsLink")} />
      </div>
    </Card>
  );
}

/** One language's wording. Its labels name the language, unless it is the console's own. */
function Wording({ tag: code, name: ownName }: Language) {
  const name = phrase(`editor.language.${code}`) ?? ownName;
  const at = `texts.${code}`;
  const label = (text: string) =>
    code === language() ? text : t("editor.inLanguage", { label: text, language: name });
  return (
    <div class="part">
      <h3>{name}</h3>
      <div class="fields">
        <Text path={`${at}.title`} label={label(t("brand.headline"))} hint={t("brand.emptyCampaignsTitle")} wide />
        <Text path={`${at}.tagline`} label={label(t("brand.tagline"))} wide />
        <Paragraph path={`${at}.terms`} label={label(t("brand.terms"))} />
        <Paragraph path={`${at}.consent`} label={label(t("brand.consentWording"))} hint={t("brand.consentHint")} />
      </div>
    </div>
  );
}

/** Every language is in view, the console's own first, because shoppers may be shown any of them. */
export function Texts() {
  return (
    <Card title={t("common.texts")}>
      {[...new Set([...languages.filter(({ tag }) => tag === language()), ...languages])].map((each) => (
        <Wording key={each.tag} {...each} />
      ))}
    </Card>
  );
}
