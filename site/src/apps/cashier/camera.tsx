import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../ui/staff/language.ts";
import { Notice } from "../../ui/staff/ui.tsx";

const lookEveryMs = 150;

async function scan(video: HTMLVideoElement, signal: AbortSignal): Promise<string | undefined> {
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } });
  try {
    video.srcObject = stream;
    const [{ detector }] = await Promise.all([import("./detector.ts"), video.play()]);
    while (!signal.aborted) {
      const [found] = await detector.detect(video);
      if (found) return found.rawValue;
      await new Promise((resume) => setTimeout(resume, lookEveryMs));
    }
    return undefined;
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

function trouble(error: unknown): string {
  if (!isSecureContext) return t("The camera works only on an https address.", "摄像头只能在 https 地址下使用。");
  if (error instanceof DOMException && error.name === "NotAllowedError") {
    return t("Allow this page to use the camera, or type the code.", "请允许此页面使用摄像头，或手动输入券码。");
  }
  return t("The camera could not be started. Type the code instead.", "无法启动摄像头，请手动输入券码。");
}

/** Shows the camera until it reads one code. */
export function Camera({ onCode }: { onCode(code: string): void }) {
  const video = useRef<HTMLVideoElement>(null);
  const [error, setError] = useState<unknown>();
  useEffect(() => {
    const stop = new AbortController();
    scan(video.current as HTMLVideoElement, stop.signal).then(
      (code) => code && !stop.signal.aborted && onCode(code),
      setError,
    );
    return () => stop.abort();
  }, []);
  if (error) return <Notice tone="bad">{trouble(error)}</Notice>;
  return <video ref={video} muted playsInline aria-label={t("Camera", "摄像头")} />;
}
