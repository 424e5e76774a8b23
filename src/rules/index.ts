export { parseRuleValue, type Rule, type Rules, type RulesOf, rule } from "./rule.js";
