// Written by scripts/browser_types.py from calledshot.web.views. Do not edit.

export interface Advice {
  actor: string;
  side: string;
  options: AdvisedTurn[];
  clear: boolean;
  message: string;
  notes: string[];
  weighed: number;
  seed: number;
}

export interface Terrain {
  walls: [number, number, number, number, string][];
  captions: Caption[];
  zones: Zone[];
  light: string;
  notes: string[];
  fog?: Fog;
}

export interface Example {
  name: string;
  title: string;
  rules: string;
  add_ons: string[];
  sides: Record<string, number>;
}

export interface Request {
  story?: string[];
  working?: Record<string, string>[];
  flags?: string[];
  who: string;
  dice: string;
  what?: string;
  number?: number;
  sides?: number;
  needs?: number | null;
  victim?: string;
  command?: string | null;
}

export interface Offer {
  name: string;
  entry: Record<string, any>;
  line: string;
}

export interface Unit {
  name: string;
  meters: number;
}

export interface Card {
  meters: Meter[];
  body: BodyArea[];
  figure: string;
  tags: string[];
}

export interface Weapon {
  name: string;
  rounds: number;
  capacity: number;
  load: string;
  held: boolean;
  consumable: boolean;
}

export interface Band {
  name: string;
  limit: number;
}

export interface Figure {
  name: string;
  side: string;
  status: string;
  x: number;
  y: number;
  look: string;
  cover: string;
  conditions: string[];
  group?: string;
  carries?: string[];
  z?: number;
  last_seen?: boolean;
  unseen?: boolean;
  hidden?: boolean;
  holding?: boolean;
  arrives?: number;
  health?: number;
  card?: Card;
  bands?: Band[];
  weapons?: Weapon[];
}

export interface Marker {
  kind: string;
  name: string;
  detail: string;
  x: number;
  y: number;
  radius: number;
}

export interface Line {
  kind: string;
  text: string;
  rule?: string;
  label?: string;
  offer?: string;
  secret?: boolean;
}

export interface Entry {
  number: number;
  command: string;
  lines: Line[];
  dice: Rolled[];
  hits: boolean[];
  stopped: number;
  target: string;
  markers: Marker[];
}

export interface Roll {
  story?: string[];
  working?: Record<string, string>[];
  flags?: string[];
  who: string;
  dice: string;
  what?: string;
  number?: number;
  sides?: number;
  needs?: number | null;
  victim?: string;
  command?: string | null;
  id: string;
  lines: Line[];
}

export interface Ask {
  story?: string[];
  working?: Record<string, string>[];
  flags?: string[];
  who: string;
  dice: string;
  what?: string;
  number?: number;
  sides?: number;
  needs?: number | null;
  victim?: string;
  command?: string | null;
  id: string;
  lines: Line[];
  by: string;
}

export interface Shot {
  holder: string;
  target: string;
  command: string;
}

export interface Goal {
  side: string;
  kind: string;
  text: string;
  status: string;
  progress: string;
  rounds_left: number | null;
}

export interface Ending {
  winner: string | null;
  winners: string[];
  why: string;
}

export interface Fight {
  name: string;
  round: number;
  clock: string;
  acting: string[];
  sides: string[];
  colors: Record<string, number>;
  players: string;
  enemies: Record<string, string[]>;
  camps: string[][];
  no_line: string[];
  destinations: [number, number][];
  outcome: Ending | null;
  goals: Goal[];
  remarks: Record<string, string>;
  track: Slot[];
  markers: Marker[];
  shots: Shot[];
}

export interface Controls {
  undo?: boolean;
  redo?: boolean;
  real_dice?: string[];
}

export interface Table {
  name: string;
  round: number;
  clock: string;
  acting: string[];
  sides: string[];
  colors: Record<string, number>;
  players: string;
  enemies: Record<string, string[]>;
  camps: string[][];
  no_line: string[];
  destinations: [number, number][];
  outcome: Ending | null;
  goals: Goal[];
  remarks: Record<string, string>;
  track: Slot[];
  markers: Marker[];
  shots: Shot[];
  undo?: boolean;
  redo?: boolean;
  real_dice?: string[];
  game: string;
  scenery: string;
  plan: string;
  asks: Ask[];
  lapsed: Record<string, string>;
  figures: (Figure | string)[];
  log: Entry[];
  keep: number | null;
  earlier: boolean;
}

export interface Update {
  revision: number;
  table: Table;
  seat?: Seat;
}

export interface Estimate {
  revision: number;
  fights: number;
  shares: Record<string, number>;
  drawn: number;
  margin: number;
}

export interface Chance {
  revision: number;
  fights: number;
  shares: Record<string, number>;
  drawn: number;
  margin: number;
  history: [number, Record<string, number>][];
}

export interface Placement {
  id: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Scenery {
  walls: [number, number, number, number, string][];
  captions: Caption[];
  zones: Zone[];
  light: string;
  notes: string[];
  fog?: Fog;
  picture: Placement | null;
  pinned: boolean;
  plan: string;
  tiles: Placement[] | null;
}

export interface Option {
  name: string;
  label: string;
  form: string;
  help: string;
  required: boolean;
  choices: string[];
  open: boolean;
}

export interface Verb {
  name: string;
  summary: string;
  actor: string;
  targets: [number, number];
  action: boolean;
  groups: boolean;
  fields: boolean;
  verbatim: boolean;
  examples: string[];
  subject: string;
  options: Option[];
  modifiers: string[];
  takes: string[] | null;
  at_hand: Record<string, string>;
  direct: boolean;
  owner: string;
}

export interface Outlook {
  refusal: string;
  needs: number | null;
  dice: string;
  cost: string;
  breach?: boolean;
  picked?: boolean;
  lines: Line[];
}

export interface Way {
  refusal: string;
  needs: number | null;
  dice: string;
  cost: string;
  breach?: boolean;
  picked?: boolean;
  lines: Line[];
  command: string;
  options: string;
  values: Record<string, string>;
  title: string;
  weapon: string;
}

export interface Odds {
  hit: number;
  drops: number;
  risk: number;
  worth: number;
  exact: boolean;
  fractions: string;
}

export interface Completion {
  line: string;
  text: string;
  help: string;
}

export interface Advice {
  actor: string;
  side: string;
  options: AdvisedTurn[];
  clear: boolean;
  message: string;
  notes: string[];
  weighed: number;
  seed: number;
  revision: number;
}

export interface Look {
  sheet?: string;
  title?: string;
  steps?: Entry[];
  working?: boolean;
  heads?: string[];
  rows?: string[][];
  notes?: string[];
}

export interface Value {
  name: string;
  label: string;
  value: string;
  choices: string[];
  help: string;
  file?: boolean;
}

export interface Sheet {
  stats: [string, string][];
  groups: [string, Value[]][];
}

export interface Stock {
  stock: Record<string, Offer[]>;
}

export interface Topic {
  kind: string;
  game: string;
  id: string;
  title: string;
  text: string;
  label: string;
  rows: Record<string, string>[];
  house: string;
  columns: string[];
}

export interface About {
  rules: string;
  unit: Unit;
  downloads: [string, string, boolean][];
}

export interface Session {
  gm: boolean;
  character: string;
  absent: string;
  resting: boolean;
  game: About | null;
}

export interface Link {
  token: string;
  url: string;
  qr: string[];
  networks: string[];
  characters: string[];
}

export interface Recent {
  id: string;
  name: string;
  rules: string;
  detail: string;
  played: number;
  open: boolean;
  file: string;
}

export interface Showpiece {
  name: string;
  about: string;
  terrain: Terrain;
  people: [number, number, string][];
}

export interface Games {
  showpiece: Showpiece;
  examples: Example[];
  recent: Recent[];
}

export interface Gait {
  label: string;
  length: number;
  rings: [number, number][][];
}

export interface Reach {
  gaits: Gait[];
}

export interface Walk {
  name: string;
  points: [number, number][];
  length: number;
  found: boolean;
  doors: string[];
  locked: string[];
}

export interface Cut {
  x: number;
  y: number;
  name: string;
}

export interface Fire {
  target: string;
  points: [number, number][];
  cuts: Cut[];
  stopped: boolean;
  hidden: number[];
  words: string[];
}

export interface Blast {
  name: string;
  x: number;
  y: number;
  radius: number;
  rings: [number, number][][];
  smoke: boolean;
  caught: string[];
  friends: string[];
}

export interface Overlay {
  command: string;
  gait: string;
  cost: string;
  refusal: string;
  warning: string;
  walks: Walk[];
  fire: Fire[];
  blasts: Blast[];
}

export interface Door {
  name: string;
  points: [number, number][];
  open: boolean;
  handled: boolean;
}

export interface Threat {
  name: string;
  how: string;
  hit: number;
  drops: number;
  exact: boolean;
}

export interface Place {
  x: number;
  y: number;
  walk: number;
  drops: number;
  threats: number[];
}

export interface Danger {
  name: string;
  side: number;
  here: Place;
  spots: Place[];
  threats: Threat[];
  ignored: string[];
}

export interface Thing {
  kind: string;
  name: string;
  count: number | null;
  line: string;
  price: number | null;
}

export interface Gun {
  name: string;
  loads: string[];
  load: string;
  spare: Record<string, number> | null;
}

export interface Owner {
  name: string;
  status: string;
  money: number;
  things: Thing[];
  guns: Gun[];
}

export interface Member {
  name: string;
  status: string;
  money: number;
  things: Thing[];
  guns: Gun[];
  figure: Figure;
  benched: boolean;
  xp: number;
  skills: Record<string, number>;
  stats: [string, string][];
  healing: string;
}

export interface Absentee {
  name: string;
  side: string;
  look: string;
  since: string;
}

export interface Party {
  members: Member[];
  fallen: Owner[];
  ground: string[];
  offstage: Absentee[];
}

export interface Ware {
  sort: string;
  name: string;
  what: string;
  line: string;
  price: number | null;
}

export interface Shop {
  wares: Ware[];
  has_armor: boolean;
  skills: string[];
}

export interface Chapter {
  number: number;
  title: string;
  outcome: string;
  result: string;
  clock: string;
  last: number;
}

export interface Recap {
  goals: string[][];
  lines: Line[];
}

export interface AdvisedTurn {
  commands: string[];
  win: number;
  margin: number;
  summary: string;
  tactics: boolean;
  close: boolean;
  fights: number;
  wins: number;
  path: number[][];
  target: string | null;
}

export interface Caption {
  text: string;
  x: number;
  y: number;
  upright: boolean;
}

export interface Zone {
  caption: string;
  corners: [number, number][];
  kinds: string[];
  floor: number;
  light: string;
}

export interface Fog {
  explored: [number, number][][];
  sight: [number, number][][];
  revealed?: [number, number][][];
  hidden?: [number, number][][];
}

export interface Meter {
  label: string;
  value: number;
  maximum: number;
  field: string;
  rising: boolean;
}

export interface BodyArea {
  key: string;
  name: string;
  wounds: number;
  limit: number;
  condition: "whole" | "hurt" | "critical" | "unusable" | "destroyed";
  armor: number;
  field: string;
}

export interface Rolled {
  who: string;
  what: string;
  sides: number;
  face: number;
  needs: number | null;
}

export interface Slot {
  label: string;
  names: string[];
}

export interface Seat {
  character: string;
  absent: string;
}
