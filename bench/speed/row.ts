import type { Case } from './cases.ts';

/** One of our times beside a peer's, in milliseconds. */
export interface Row {
  work: string;
  ours: number;
  peer: string;
  theirs: number;
  /** The most that ours may be, as a multiple of theirs. */
  limit?: number;
}

export type Bench = (cases: Case[], folder: string) => Promise<Row[]>;

const milliseconds = (time: number): string => (time < 100 ? time.toFixed(1) : Math.round(time).toLocaleString('en'));

export const isShort = ({ ours, theirs, limit = Infinity }: Row): boolean => !(ours <= limit * theirs);

/** A Markdown table. */
export function table(rows: Row[]): string {
  const lines = rows.map((row) => {
    const { work, ours, peer, theirs, limit } = row;
    const target = limit === undefined ? '' : `${limit.toFixed(2)}${isShort(row) ? ', **short**' : ''}`;
    return [work, milliseconds(ours), peer, milliseconds(theirs), (ours / theirs).toFixed(2), target];
  });
  const header = ['Work', 'Ours', 'Beside', 'Theirs', 'Ratio', 'At most'];
  return [header, header.map(() => '---'), ...lines].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
