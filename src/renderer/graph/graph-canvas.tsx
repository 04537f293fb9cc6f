import { useComputedColorScheme } from "@mantine/core";
import cytoscape, { type StylesheetJson } from "cytoscape";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import type { Graph } from "../../shared/contract/entities.ts";

const PALETTES = {
  light: { ink: "#1b1e2b", faint: "#596074", line: "#b4bacb", node: "#91a7ff", accent: "#3b5bdb", paper: "#ffffff" },
  dark: { ink: "#e3e5ec", faint: "#a2a8b9", line: "#4d546a", node: "#5567b5", accent: "#a5b6ff", paper: "#16181f" },
};

function stylesheet({ ink, faint, line, node, accent, paper }: (typeof PALETTES)["light"]): StylesheetJson {
  const text = {
    label: "data(name)",
    "font-family": "Inter Variable",
    "text-background-color": paper,
    "text-background-opacity": 0.9,
    "text-background-padding": "2px",
    "text-wrap": "wrap",
    "text-max-width": "130px",
  } as const;
  return [
    {
      selector: "node",
      style: { ...text, color: ink, "font-size": 12, "text-valign": "bottom", "text-margin-y": 6 },
    },
    { selector: "node", style: { "background-color": node, width: 18, height: 18 } },
    { selector: "node[?isCentre]", style: { "background-color": accent, width: 32, height: 32, "font-weight": 700 } },
    { selector: "edge", style: { ...text, color: faint, "font-size": 11, "curve-style": "bezier", width: 1.5 } },
    { selector: "edge", style: { "line-color": line, "target-arrow-color": line, "text-rotation": "autorotate" } },
    { selector: "edge[!symmetric]", style: { "target-arrow-shape": "triangle" } },
    { selector: "edge:selected", style: { "line-color": accent, "target-arrow-color": accent, width: 3 } },
  ];
}

interface GraphCanvasProps {
  readonly graph: Graph;
  readonly centre: string;
  readonly onNode: (id: string) => void;
  /** With the edge's index in `graph.edges`. */
  readonly onEdge: (index: number) => void;
}

export function GraphCanvas({ graph, centre, onNode, onEdge }: GraphCanvasProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const scheme = useComputedColorScheme("light", { getInitialValueInEffect: false });
  const tapNode = useEffectEvent(onNode);
  const tapEdge = useEffectEvent(onEdge);
  useEffect(() => {
    const view = cytoscape({
      container: container.current,
      style: stylesheet(PALETTES[scheme]),
      maxZoom: 1.5,
      minZoom: 0.1,
      elements: {
        nodes: graph.nodes.map(({ id, name }) => ({ data: { id, name, isCentre: id === centre } })),
        edges: graph.edges.map(({ head, tail, name, symmetric }, index) => ({
          data: { source: head, target: tail, name, symmetric, index },
        })),
      },
    });
    const layout = {
      circle: true,
      roots: [centre],
      padding: 32,
      spacingFactor: 0.85,
      nodeDimensionsIncludeLabels: true,
    };
    view.layout({ name: "breadthfirst", ...layout }).run();
    view.nodes().on("tap", ({ target }: cytoscape.EventObjectNode) => tapNode(target.id()));
    view.edges().on("tap", ({ target }: cytoscape.EventObjectEdge) => tapEdge(target.data("index") as number));
    return () => view.destroy();
  }, [graph, centre, scheme]);
  // The list of edges beside it says the same to a screen reader.
  return <div ref={container} aria-hidden data-testid="graph" style={{ flex: 1, minHeight: 0 }} />;
}
