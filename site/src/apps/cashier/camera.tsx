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

function errorMessage(error: unknown): string {
  if (!isSecureContext) return t("till.cameraNeedsHttps");
  if (error instanceof DOMException && error.name === "NotAllowedError") {
    return t("till.cameraDenied");
  }
  return t("till.cameraFailed");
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
  if (error) return <Notice tone="bad">{errorMessage(error)}</Notice>;
  return <video ref={video} muted playsInline aria-label={t("till.camera")} />;
}
