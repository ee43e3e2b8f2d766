// Makes and recognises contenders' ids, as links and sweeps store them. An algorithm's id has no prefix.
import type { ContenderId } from "./types";

export const MINE: ContenderId = "mine";

export const ruleId = (name: string): ContenderId => `rule:${name}`;
export const programId = (id: string): ContenderId => `program:${id}`;
export const keptId = (name: string): ContenderId => `kept:${name}`;

export const isRule = (id: ContenderId): boolean => id.startsWith(ruleId(""));
export const isProgram = (id: ContenderId): boolean => id.startsWith(programId(""));
export const isKept = (id: ContenderId): boolean => id.startsWith(keptId(""));
export const isOfFront = (id: ContenderId): boolean => id.startsWith("front:");

/** What a rule, a program or a kept placement is called. */
export const nameIn = (id: ContenderId): string => id.slice(id.indexOf(":") + 1);
