import { all } from "./elements.js";

/** Pointing at a box in the picture fades all that it is not joined to. */
export function traceReach(): void {
  const nodes = all<SVGElement>("[data-node]");
  const curves = all<SVGElement>("[data-ends]");
  const endsOf = (curve: SVGElement) => curve.dataset.ends?.split(" ") ?? [];
  const trace = (name?: string) => {
    const own = curves.filter((curve) => !name || endsOf(curve).includes(name));
    const joined = own.flatMap(endsOf);
    for (const curve of curves) curve.classList.toggle("faded", !own.includes(curve));
    for (const node of nodes)
      node.classList.toggle("faded", !joined.includes(node.dataset.node ?? ""));
  };
  for (const node of nodes) {
    node.addEventListener("pointerenter", () => trace(node.dataset.node));
    node.addEventListener("pointerleave", () => trace());
  }
}
