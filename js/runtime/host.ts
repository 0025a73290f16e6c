import type { Conditions, CssRect, ProbeRequest, Stage, Tile } from './generated/protocol.ts';

/** The TypeScript side of the `Host` trait in src/host.rs, which says what each method promises. */
export interface Host {
  prepare(width: number | undefined): Promise<Conditions>;
  capture(area: CssRect): Promise<Tile[]>;
  ask(request: ProbeRequest): Promise<unknown>;
  progress(stage: Stage): void;
}
