// The charts that the timeline can show, as series to draw.

/** @import { Charts, Series } from "../wire.js" */
/** @typedef {Series & { ink: string, role?: number }} Curve */
/**
 * @typedef {object} Chart
 * @property {string} id
 * @property {string} name
 * @property {string} title
 * @property {(charts: Charts, whole: Charts) => Curve[]} curves Those of some rounds, given those of all.
 * @property {number} [colour] The colony that it is about, if only one.
 * @property {boolean} [stacked]
 * @property {boolean} [ofRoles]
 * @property {boolean} [shown] Whether it is on show until the user says otherwise.
 */
import { TEAM_TITLES, TEAMS } from "../dom.js";

/** The style sheet has this many colours for the largest roles, and two greys for the rest. */
const ROLE_INKS = 11;

/** @param {Series} series */
export const area = ({ values }) => values.reduce((sum, value) => sum + value, 0);

/** @type {(pair: number[][]) => Curve[]} */
const byTeam = (pair) => pair.map((values, colour) => ({ name: TEAMS[colour], values, ink: TEAMS[colour] }));

/**
 * The whole match sets the order and the colours, so that zooming keeps them.
 * @type {(roles: Series[], whole: Series[]) => Curve[]}
 */
function bands(roles, whole) {
  const areas = whole.map(area);
  const ranked = [...roles.keys()].sort((a, b) => areas[b] - areas[a]);
  return ranked.map((role, rank) => ({
    ...roles[role],
    role,
    ink: rank < ROLE_INKS ? `role-${rank}` : `minor-role-${rank % 2}`,
  }));
}

/** @type {Chart[]} */
export const CHARTS = [
  { id: "food", name: "Food", title: "Food on the hills", curves: ({ food }) => byTeam(food), shown: true },
  { id: "alive", name: "Ants", title: "Living ants", curves: ({ alive }) => byTeam(alive), shown: true },
  ...TEAMS.flatMap((team, colour) => [
    {
      id: `${team}-roles`,
      name: `${TEAM_TITLES[colour]} roles`,
      title: `What ${team}'s ants are doing`,
      colour,
      stacked: true,
      ofRoles: true,
      shown: colour === 0 && innerHeight >= 760,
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
 * The samples at which the lead has passed to the other colony, with a level score counting for neither.
 * @type {(food: number[][]) => { index: number, leader: number }[]}
 */
export function changesOfLead([red, black]) {
  const leads = red.flatMap((food, index) =>
    food === black[index] ? [] : [{ index, leader: food > black[index] ? 0 : 1 }],
  );
  return leads.filter(({ leader }, order) => order > 0 && leader !== leads[order - 1].leader);
}
