declare module "*.csv" {
  const text: string;
  export default text;
}

declare function loadEngine(): Promise<{
  ccall(name: string, returns: string, types: string[], values: string[]): string;
}>;

type Pair = [number, number];

/** Coordinates are kept as typed, since 0.1 and 1/3 mean exactly that. */
interface Point {
  at: string[];
  side: number;
}

interface Points {
  names: string[];
  classes: string[];
  points: Point[];
}

/** All that a link holds. */
interface State extends Points {
  window: number[];
  view: Pair | null;
  scene: number;
  mode: string;
  margin: string;
  mu: string;
  c: string;
  offset: string;
  kernel: string;
  gamma: string;
  degree: number;
  algorithm: string;
  phase: number;
  line: Pair[];
  angle: number;
  snap: boolean;
  exact: boolean;
  hidden: boolean;
  bare: boolean;
}

interface Frame {
  origin: Pair;
  corner: Pair;
  scale: Pair;
}

interface Answer {
  error?: string;
  svg?: string;
  tikz?: string;
  panel?: string;
  frame?: Frame;
  view?: Pair;
  summary?: string;
  report?: string;
  table?: string;
  lastPhase?: number;
  contact?: { text: string; value: number };
  result?: { check?: { agrees: boolean; exact: boolean } };
}
