import { timeCompareClick } from '../via-extension-speed.ts';
import type { Bench, Row } from './row.ts';

export const benchExtension: Bench = async (cases) => {
  const rows: Row[] = [];
  for (const { name, url, mockup } of cases.filter(({ size, fault }) => size === 'small' && fault !== 'shifted')) {
    const { compare, capture } = await timeCompareClick(url, mockup);
    rows.push({ work: name, ours: compare, peer: 'one `captureVisibleTab`', theirs: capture, limit: 2.5 });
  }
  return rows;
};
