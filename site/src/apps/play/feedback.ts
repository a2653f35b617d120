// Sound and vibration. Both are off until the shopper turns them on.
import type { Cue } from "../../games/kit/game.ts";
import { Memory } from "./memory.ts";

export type Sense = "sound" | "vibration";
type Moment = Cue | "win";

/** Notes as semitones above C5, and a vibration pattern in milliseconds. */
const signals: Record<Moment, [notes: number[], buzz: number[]]> = {
  select: [[0], [5]],
  move: [[-5], [5]],
  match: [[4, 9], [15]],
  wrong: [
    [-17, -20],
    [30, 40, 30],
  ],
  shuffle: [
    [7, 4, 0, 4, 7],
    [10, 30, 10, 30, 10],
  ],
  win: [
    [0, 4, 7, 12, 16],
    [30, 50, 80],
  ],
};
/** Quick matches in a row climb this scale. */
const streakScale = [0, 3, 5, 8, 10, 12];
const streakGapMs = 1800;

export class Feedback {
  /** The senses that this device has. */
  readonly senses: readonly Sense[] =
    "vibrate" in navigator && navigator.maxTouchPoints > 0 ? ["sound", "vibration"] : ["sound"];
  private readonly memory = new Memory<Record<Sense, boolean>>("localStorage", "senses");
  private audio?: AudioContext;
  private streak = 0;
  private lastMatch = Number.NEGATIVE_INFINITY;

  isOn(sense: Sense): boolean {
    return this.senses.includes(sense) && this.memory.get()[sense] === true;
  }

  toggle(sense: Sense): void {
    this.memory.set({ [sense]: !this.isOn(sense) });
    if (this.isOn(sense)) this.play("select");
  }

  /** Starts the audio device, which browsers allow only during a tap, and which is too slow to leave until play. */
  wake(): AudioContext | undefined {
    if (!this.isOn("sound")) return undefined;
    // iOS has only the prefixed name before 14.5.
    this.audio ??= new (window.AudioContext ?? Reflect.get(window, "webkitAudioContext"))();
    if (this.audio.state !== "running") void this.audio.resume();
    return this.audio;
  }

  play(moment: Moment): void {
    const [notes, buzz] = signals[moment];
    if (this.isOn("vibration")) navigator.vibrate(buzz);
    const audio = this.wake();
    if (!audio) return;
    const lift = moment === "match" ? this.extendStreak() : 0;
    for (const [i, note] of notes.entries()) {
      const at = audio.currentTime + i * 0.07;
      const [tone, volume] = [audio.createOscillator(), audio.createGain()];
      tone.type = "triangle";
      tone.frequency.value = 523.25 * 2 ** ((note + lift) / 12);
      volume.gain.setValueAtTime(0.16, at);
      volume.gain.exponentialRampToValueAtTime(0.001, at + 0.2);
      tone.connect(volume);
      volume.connect(audio.destination);
      tone.start(at);
      tone.stop(at + 0.2);
    }
  }

  private extendStreak(): number {
    const now = performance.now();
    this.streak = now - this.lastMatch < streakGapMs ? Math.min(this.streak + 1, streakScale.length - 1) : 0;
    this.lastMatch = now;
    return streakScale[this.streak] ?? 0;
  }
}
