// A solved profile in the forms in which people meet it.
import { type Menu, NOTHING_TO_DECIDE, optionsOf } from "../../chain/chain.js";
import { makePolicy, type Policy } from "../../chain/policy.js";
import { FIRST_NAMED, RIVAL, type Seat } from "../../game/decision.js";
import type { Goal } from "../../game/goal.js";
import type { Report } from "../../game/report.js";
import { addBestPlay, bestShares } from "./best-reply.js";
import { earningsOf, evenShares, type Payoffs, plansOf, type SequenceForm } from "./sequence-form.js";
import type { Profile, Tree } from "./tree.js";

/** A person may make a choice that good play never does. To be ready, each seat supposes that the others slip this often. */
const TREMBLE = 1e-9;
/** Past these, a choice's worth shows only those slips. */
const DECIMALS = 7;

/** For live games to look their seats' memories up in. `goals` are by seat. */
export function policyOf(
  form: SequenceForm,
  profile: Profile,
  payoffs: readonly Payoffs[],
  goals: readonly Goal[],
  goal: Goal,
): Policy {
  const { chain, seats, positions } = form.tree;
  const plans = plansOf(seats, profile);
  const trembling = plansOf(
    seats,
    seats.map((sets, seat) => evenShares(sets).map((even, at) => (1 - TREMBLE) * profile[seat][at] + TREMBLE * even)),
  );
  const advice = seats.map((sets, seat) => {
    const earnings = earningsOf(payoffs[seat], seat, trembling);
    return {
      reply: seats.length === 1 ? profile[seat] : bestShares(sets, [earnings]),
      worths: addBestPlay(sets, earnings),
      arrivals: form.arrivals(seat, plans),
      possibleArrivals: form.arrivals(seat, trembling),
    };
  });

  // Each information set is one of the policy's decisions, with only its own seat's options on its menu.
  const nodes = seats.reduce((sum, { count }) => sum + count, 0);
  const menus = [NOTHING_TO_DECIDE, ...seats.flatMap(({ seat }) => chain.menus.map((menu) => menuFor(menu, seat)))];
  const [menuOf, seatOf, setOf] = [0, 1, 2].map(() => new Int32Array(nodes));
  const [words, visits] = [new Int32Array(2 * nodes), new Float64Array(nodes)];
  let node = 0;
  for (const [seat, { count, first, parents, nodes: places, words: memories }] of seats.entries()) {
    words.set(memories.subarray(0, 2 * count), 2 * node);
    for (let set = 0; set < count; set++, node++) {
      menuOf[node] = 1 + seat * chain.menus.length + chain.menuOf[positions[places[set]]];
      [seatOf[node], setOf[node]] = [seat, set];
      visits[node] = plans[seat][parents[set]] * advice[seat].arrivals[first[set]];
    }
  }
  return makePolicy({ nodes, menus, menuOf }, { words, areOf: "memories" }, goal, visits, (node, options) => {
    const [seat, set] = [seatOf[node], setOf[node]];
    const { reply, worths, possibleArrivals } = advice[seat];
    const first = seats[seat].first[set];
    // Once a seat has itself left the profile, it has no mix to keep up.
    const shares = plans[seat][seats[seat].parents[set]] > 0 ? profile[seat] : reply;
    const sign = "maximize" in goals[seat] ? 1 : -1;
    for (let option = 0; option < options.shares.length; option++) {
      options.shares[option] = shares[first + option];
      const worth = (sign * worths[first + option]) / possibleArrivals[first];
      options.worths[option] = (seats.length === 1 ? worth : Number(worth.toFixed(DECIMALS))) + 0;
    }
  });
}

/** The mixes at the first decision, if it always looks the same to those who make it, and is mixed. */
export function openingOf(tree: Tree, profile: Profile, seatNames: readonly string[]): Report["opening"] {
  const { chain, seats, nodes, before, offered } = tree;
  let opening: Int32Array | undefined;
  for (let at = 0; at < nodes * seats.length; at += seats.length) {
    if (seats.some((_, seat) => before[at + seat] > 0) || seats.every((_, seat) => offered[at + seat] === 0)) continue;
    opening ??= offered.subarray(at, at + seats.length);
    if (opening.some((sequence, seat) => sequence !== offered[at + seat])) return undefined;
  }
  const mixes = seats.flatMap(({ seat: name, first, nodes: places }, seat) => {
    const sequence = opening?.[seat] ?? 0;
    if (sequence === 0) return [];
    const options = optionsOf(chain.menus[chain.menuOf[tree.positions[places[first.indexOf(sequence)]]]], name);
    const mix = options.map((choice, option) => [choice, profile[seat][sequence + option]] as const);
    return [[seatNames[name], Object.fromEntries(mix)] as const];
  });
  return mixes.some(([, mix]) => !Object.values(mix).includes(1)) ? Object.fromEntries(mixes) : undefined;
}

function menuFor(menu: Menu, seat: Seat): Menu {
  const options = optionsOf(menu, seat);
  if (seat === RIVAL) return { player: [], rival: options, actions: options.length };
  return { player: options, rival: [], actions: options.length, ...(seat >= FIRST_NAMED && { seat }) };
}
