// The viewer's hues, which colour-blind users can tell apart.

export const INCIDENT = "#f5e442";

const TEAMS = { red: "#e85816", blue: "#3d97f0", yellow: INCIDENT, green: "#00b080", pink: "#e282be", orange: "#f0a500" };
const ACTIVITIES = ["#3f7fa0", "#9a6e12", "#0b7559", "#94597f", "#1b5796", "#984018", "#7d7969", "#58479b"];

/** Teams named for a colour get it, and the others take what is left in the order of the roster. */
export function teamColour(session, team) {
  if (!team) return TEAMS.orange;
  const teams = [...new Set(session.bots.map((bot) => bot.team?.toLowerCase()).filter(Boolean))];
  const isNamed = (name) => Object.hasOwn(TEAMS, name);
  if (isNamed(team.toLowerCase())) return TEAMS[team.toLowerCase()];
  const free = Object.keys(TEAMS).filter((name) => !teams.includes(name));
  return TEAMS[free[teams.filter((name) => !isNamed(name)).indexOf(team.toLowerCase()) % free.length]] ?? "#e4e4de";
}

const activities = new Map();

/** Dark enough to write on, and the same for as long as the page is open. */
export function activityColour(name) {
  if (!activities.has(name)) activities.set(name, ACTIVITIES[activities.size % ACTIVITIES.length]);
  return activities.get(name);
}
