import { signal } from "@preact/signals";
import { api, type Brief, body, type Schemas, type Scope } from "../api/client";
import { distinguishing } from "../layout/labels";
import type { Page } from "../layout/treemap";
import { report } from "./notices";

const MOST_WANTS = 2000;

interface Branch {
  total: number;
  children: Brief[];
  parts: Set<string>;
}

/** The children that have arrived. Asking for others fetches them, together, and tells the asker. */
export class Branches {
  private readonly version = signal(0);
  private readonly known = new Map<string | null, Branch>();
  private readonly asked = new Set<string>();
  private wants: Schemas["Want"][] = [];

  constructor(
    private readonly scope: Scope,
    private readonly order: "size" | "label",
    private readonly withParts = false,
  ) {}

  /** Subscribes the caller to later arrivals. */
  watch(): number {
    return this.version.value;
  }

  readonly page = (parent: string | null, offset: number, limit: number): Page | undefined => {
    this.watch();
    const branch = this.known.get(parent);
    if (branch) {
      const children = branch.children.slice(offset, offset + limit).filter(Boolean);
      const expected = Math.max(0, Math.min(limit, branch.total - offset));
      if (children.length === expected) return { total: branch.total, children };
    }
    this.ask({ parent, offset, limit });
    // Fewer children are better than none while the rest are on their way.
    const first =
      offset === 0 && branch?.children[0] ? branch.children.slice(0, limit).filter(Boolean) : [];
    return branch && first.length ? { total: branch.total, children: first } : undefined;
  };

  total(parent: string | null): number | undefined {
    this.watch();
    return this.known.get(parent)?.total;
  }

  isPart(parent: string | null, child: string): boolean {
    return this.known.get(parent)?.parts.has(child) ?? false;
  }

  private ask(want: Schemas["Want"]) {
    const key = JSON.stringify(want);
    if (this.asked.has(key)) return;
    this.asked.add(key);
    if (this.wants.push(want) === 1) queueMicrotask(() => this.fetch());
  }

  private async fetch() {
    const wants = this.wants.splice(0, MOST_WANTS);
    if (this.wants.length) void this.fetch();
    const request = { wants, order: this.order, with_parts: this.withParts };
    const pages = await body(
      api.POST("/api/ontologies/{name}/branches", { params: this.scope, body: request }),
    ).catch(report);
    for (const { parent, total, offset, children, parts } of pages ?? []) {
      const branch = this.known.get(parent) ?? { total, children: [], parts: new Set() };
      const shorts = distinguishing(children.map(({ label }) => label));
      for (const [place, child] of children.entries()) {
        branch.children[offset + place] = { ...child, short: shorts[place] };
      }
      for (const part of parts) branch.parts.add(part);
      this.known.set(parent, branch);
    }
    this.version.value++;
  }
}
