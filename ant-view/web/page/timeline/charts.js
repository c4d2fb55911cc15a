// Defines the charts that the timeline can show.

/** @import { Charts, LeadChange, Series } from "../wire.js" */
/**
 * A series with its colour, `ink`, which names a property of the style sheet.
 * @typedef {Series & { ink: string, role?: number }} Curve
 */
/**
 * @typedef {object} Chart
 * @property {string} id
 * @property {string} name
 * @property {string} title
 * @property {(charts: Charts, whole: Charts) => Curve[]} curves `whole` covers the whole match.
 * @property {number} [colour] The colony that the chart is about, if it is about only one.
 * @property {boolean} [stacked]
 * @property {boolean} [needsSources]
 * @property {boolean} [shownByDefault] Whether the chart is shown by default.
 */
import { TEAM_TITLES, TEAMS } from "../dom.js";

/** The style sheet has this many colours for the largest roles, and two greys for the rest. */
const ROLE_COLOURS = 11;

/** @param {Series} series */
export const total = ({ values }) => values.reduce((sum, value) => sum + value, 0);

/** @type {(pair: number[][]) => Curve[]} */
const byTeam = (pair) => pair.map((values, colour) => ({ name: TEAMS[colour], values, ink: TEAMS[colour] }));

/**
 * Orders and colours the roles by their size over the whole match, so that zooming changes neither.
 * @type {(roles: Series[], whole: Series[]) => Curve[]}
 */
function bands(roles, whole) {
  const totals = whole.map(total);
  const ranked = [...roles.keys()].sort((a, b) => totals[b] - totals[a]);
  return ranked.map((role, rank) => ({
    ...roles[role],
    role,
    ink: rank < ROLE_COLOURS ? `role-${rank}` : `minor-role-${rank % 2}`,
  }));
}

/** @type {Chart[]} */
export const CHARTS = [
  {
    id: "food",
    name: "Food",
    title: "Food on the hills",
    curves: ({ food }) => byTeam(food),
    shownByDefault: true,
  },
  {
    id: "alive",
    name: "Ants",
    title: "Living ants",
    curves: ({ alive }) => byTeam(alive),
    shownByDefault: true,
  },
  ...TEAMS.flatMap((team, colour) => [
    {
      id: `${team}-roles`,
      name: `${TEAM_TITLES[colour]} roles`,
      title: `What ${team}'s ants are doing`,
      colour,
      stacked: true,
      needsSources: true,
      shownByDefault: colour === 0 && innerHeight >= 760,
      /** @param {Charts} charts @param {Charts} whole */
      curves: (charts, whole) => bands(charts.roles[colour], whole.roles[colour]),
    },
    {
      id: `${team}-ledger`,
      name: `${TEAM_TITLES[colour]} ledger`,
      title: `The ${team} hill's food`,
      colour,
      /** @param {Charts} charts */
      curves: ({ ledger }) => ledger[colour].map((series, entry) => ({ ...series, ink: `ledger-${entry}` })),
    },
  ]),
  {
    id: "afield",
    name: "Afield",
    title: "Food on neither hill",
    curves: ({ carried, loose }) => [
      ...byTeam(carried).map((curve) => ({ ...curve, name: `${curve.name} carries` })),
      { name: "loose", values: loose, ink: "food" },
    ],
  },
];

/**
 * Returns the changes of lead. A recording has only samples of the score, so each change is put at the first sample
 * that shows it. A level score is a lead for neither colony.
 * @type {(charts: Charts) => LeadChange[]}
 */
export function changesOfLead({ leads: exact, rounds, food: [red, black] }) {
  if (exact) return exact;
  const leads = rounds.flatMap((round, index) =>
    red[index] === black[index] ? [] : [{ round, leader: red[index] > black[index] ? 0 : 1 }],
  );
  return leads.filter(({ leader }, order) => order > 0 && leader !== leads[order - 1].leader);
}
