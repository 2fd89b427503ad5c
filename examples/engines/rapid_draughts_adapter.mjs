// npm install rapid-draughts
// checkers-batch test --protocol moves -- node rapid_draughts_adapter.mjs
import { createInterface } from 'node:readline';
import { EnglishDraughts } from 'rapid-draughts/english';

// The bit of each square from 1 to 32 in the library's bitboards.
const bits = [11, 5, 31, 25, 10, 4, 30, 24, 3, 29, 23, 17, 2, 28, 22, 16, 27, 21, 15, 9, 26, 20, 14, 8, 19, 13, 7, 1, 18, 12, 6, 0];
const mask = (text, pattern) => [...text.matchAll(pattern)].reduce((all, [, square]) => all + 2 ** bits[square - 1], 0);
const write = ({ origin, destination, captures }) =>
  captures.length ? `${origin + 1}x${destination + 1}(${captures.map((it) => it + 1)})` : `${origin + 1}-${destination + 1}`;

for await (const fen of createInterface({ input: process.stdin })) {
  const [turn, white, black] = fen.split(':');
  const board = { light: mask(white, /(\d+)/g), dark: mask(black, /(\d+)/g), king: mask(fen, /K(\d+)/g) };
  console.log(EnglishDraughts.setup({ player: turn === 'W' ? 'light' : 'dark', board }).moves.map(write).join(' '));
}
