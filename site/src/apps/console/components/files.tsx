import { useRef } from "preact/hooks";
import { Button, type Parent } from "../../../ui/staff/ui.tsx";

interface FileButtonProps extends Parent {
  accept: string;
  multiple?: boolean;
  disabled?: boolean;
  id?: string;
  onFiles(first: File, all: File[]): unknown;
}

export function FileButton({ accept, multiple, disabled, id, onFiles, children }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  function chosen({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const files = [...(currentTarget.files ?? [])];
    // Without this, choosing the same file again would raise no event.
    currentTarget.value = "";
    if (files[0]) onFiles(files[0], files);
  }
  return (
    <>
      <Button disabled={disabled} onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input ref={input} id={id} type="file" hidden accept={accept} multiple={multiple} onChange={chosen} />
    </>
  );
}

export function download(name: string, parts: BlobPart[], type: string): void {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
