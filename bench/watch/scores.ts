// The figures of a replay.
import type { WatchEvent } from '../../js/runtime/generated/protocol.ts';

/** A spell in which a bug showed. */
export interface Episode {
  name: string;
  start: number;
  end: number;
  /** For each frame that it showed in, the share that it changed. */
  shares: number[];
}

export interface Replayed {
  game: string;
  seconds: number;
  /** The events of the clean pass. */
  alarms: WatchEvent[];
  /** The events of the pass with bugs. */
  events: WatchEvent[];
  episodes: Episode[];
}

/** A second, at ten frames to it. */
const LEAST_FRAMES = 10;
const IN_TIME_SECONDS = 2;
/** How much earlier than its bug an event may say that it began. */
const SLACK_SECONDS = 0.6;
const LARGE_SHARE = 0.05;

function judge({ game, alarms, events, episodes }: Replayed) {
  // An event that clean play has too was not raised by a bug.
  const raised = events.filter(
    ({ kind, start }) => !alarms.some((alarm) => alarm.kind === kind && alarm.start === start),
  );
  return episodes
    .filter(({ shares }) => shares.length >= LEAST_FRAMES)
    .map(({ name, start, end, shares }) => {
      const own = raised.filter((event) => event.start >= start - SLACK_SECONDS && event.start <= end + SLACK_SECONDS);
      const delay = Math.min(...own.map(({ noticed }) => noticed - start));
      const isLarge = Math.max(...shares) >= LARGE_SHARE;
      return {
        game,
        name,
        isLarge,
        delay,
        reported: own.length > 0,
        passed: own.length === 1 && delay <= IN_TIME_SECONDS,
      };
    });
}

type Outcome = ReturnType<typeof judge>[number];

function row(outcomes: Outcome[]) {
  const count = (key: 'reported' | 'passed') => outcomes.filter((outcome) => outcome[key]).length;
  return { bugs: outcomes.length, reported: count('reported'), 'once, within 2 s': count('passed') };
}

export function printScores(replayed: Replayed[]): void {
  const outcomes = replayed.flatMap(judge);
  const line = (games: Replayed[]) => ({
    minutes: Number((games.reduce((sum, { seconds }) => sum + seconds, 0) / 60).toFixed(1)),
    'false alarms': games.flatMap(({ alarms }) => alarms).length,
    ...row(games.flatMap(judge)),
  });
  console.table({ ...Object.fromEntries(replayed.map((one) => [one.game, line([one])])), all: line(replayed) });
  const names = [...new Set(outcomes.map(({ name }) => name))].sort();
  console.table({
    ...Object.fromEntries(names.map((name) => [name, row(outcomes.filter((outcome) => outcome.name === name))])),
    '5% of the frame or more': row(outcomes.filter(({ isLarge }) => isLarge)),
  });
  const delays = outcomes.flatMap(({ reported, delay }) => (reported ? [delay] : [])).sort((a, b) => a - b);
  console.log(`Median delay: ${delays[Math.floor(delays.length / 2)]?.toFixed(1)} s`);
  for (const { game, alarms } of replayed) {
    for (const { kind, start, evidence } of alarms)
      console.log(`False alarm: ${game} ${start.toFixed(1)} ${kind}. ${evidence}`);
  }
}
