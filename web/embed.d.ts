/** Types for `<null-route>`, which embed.js defines. */

export interface NullRouteState {
  /** "poster" before the click, "loading", "failure", or a screen of the game such as "play". */
  screen: string;
  level?: string | null;
  /** Sixtieths of a second into the attempt. */
  tick?: number | null;
  /** The hero, in pixels. */
  x?: number | null;
  y?: number | null;
  deaths?: number | null;
  /** Of the whole world: equal after equal inputs, in every browser. */
  hash?: string | null;
  muted?: boolean;
}

/** Where a level stands in its pack. */
export interface NullRoutePack {
  /** Of this level, from 1. */
  number: number;
  levels: number;
  cleared: number;
  /** The best times of the cleared levels, together. */
  seconds: number;
}

export interface NullRouteEventDetails {
  /** The game has loaded and takes input. */
  ready: Record<string, never>;
  start: { level: string; title: string; pack?: NullRoutePack };
  death: { level: string; deaths: number };
  clear: {
    level: string;
    seconds: number;
    ticks: number;
    deaths: number;
    marks: string[];
    /** Rollback or an assist was used. */
    assisted: boolean;
    pack?: NullRoutePack;
  };
  /** After a `fatal` error the game has stopped, and offers the player a retry. */
  error: { message: string; fatal?: boolean };
}

type Listener<Name extends keyof NullRouteEventDetails> = (
  event: CustomEvent<NullRouteEventDetails[Name]>,
) => void;

export interface NullRouteControls {
  /** @param level a campaign id such as "1-1", a level's or a pack's code, or its whole link */
  load(level: string): void;
  pause(): void;
  resume(): void;
  restart(): void;
  mute(muted?: boolean): void;
  /** Rejects if the element is removed before the game answers. */
  state(): Promise<NullRouteState>;
  addEventListener<Name extends keyof NullRouteEventDetails>(
    name: Name,
    listener: Listener<Name>,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Name extends keyof NullRouteEventDetails>(
    name: Name,
    listener: Listener<Name>,
    options?: boolean | EventListenerOptions,
  ): void;
}

export type NullRouteElement = NullRouteControls & HTMLElement;

declare global {
  interface HTMLElementTagNameMap {
    "null-route": NullRouteElement;
  }
}
