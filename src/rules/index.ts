/// <reference path="./sheet-imports.d.ts" preserve="true" />
export type { Row } from "./roster.js";
export { parseRuleValue, type Rule, type Rules, type RulesOf, rule, type UnitRule, type ValuesOf } from "./rule.js";
