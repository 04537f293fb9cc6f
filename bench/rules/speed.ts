// The time from launching the built command to ten rules, and the time that each further premise adds.
// node bench/rules/speed.ts
import { meanOf } from "../../src/shared/interval.ts";
import { tercet } from "../command.ts";

// Rules about people take longer, for their swap test.
const PREMISES = ["[X] is the founder of [Y]", "[X] is married to [Y]", "[X] causes [Y]", "[X] is located in [Y]"];

console.log(`to warm the disk's cache\t${(await tercet("rules", PREMISES[0]!)).seconds.toFixed(1)} s`);
const alone: number[] = [];
for (const premise of PREMISES) {
  const { seconds, megabytes } = await tercet("rules", premise);
  alone.push(seconds);
  console.log(`${premise}\t${seconds.toFixed(1)} s\t${megabytes.toFixed(0)} MB`);
}
const { seconds } = await tercet("rules", ...PREMISES);
console.log(`each further premise\t${((seconds - meanOf(alone)) / (PREMISES.length - 1)).toFixed(1)} s`);
