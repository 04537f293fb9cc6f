// Monte Carlo tree search with PUCT selection (Liu, Li, Wang, Sun and Li, WWW 2020), over many trees at once.

export interface Action<Move> {
  /** Absent for the action that stops. */
  readonly move?: Move;
  readonly prior: number;
  readonly reward: number;
}

export interface Expansion<Move> {
  /** At least one. */
  readonly actions: readonly Action<Move>[];
  /** An estimate of the rewards still to come. */
  readonly value: number;
}

/** What the search needs to know of a problem. */
export interface Policy<State, Move> {
  /** Called once per wave, with the new leaves of all trees. */
  expand(states: readonly State[]): Promise<Expansion<Move>[]>;
  next(state: State, move: Move): State;
}

export interface SearchBudget {
  /** Before each move: this many waves, each of `parallel` plays per tree. */
  readonly waves: number;
  readonly parallel: number;
  /** The weight of the prior against the values seen. */
  readonly exploration: number;
}

/** An action and what the search learned of it. */
export interface Outcome<Move> extends Action<Move> {
  readonly visits: number;
  /** The mean of its plays' returns. */
  readonly value: number;
}

export interface Choice<Move> {
  readonly chosen: Outcome<Move>;
  readonly outcomes: readonly Outcome<Move>[];
}

interface Edge<State, Move> {
  readonly action: Action<Move>;
  /** Stands in for the mean return until a play has come back. */
  readonly guess: number;
  visits: number;
  /** Plays of this wave that are under way. Counting them as visits spreads the parallel plays. */
  pending: number;
  total: number;
  child?: Node<State, Move>;
}

interface Node<State, Move> {
  readonly state: State;
  edges?: Edge<State, Move>[];
  value: number;
}

function meanReturn<State, Move>({ visits, total, guess }: Edge<State, Move>): number {
  return visits > 0 ? total / visits : guess;
}

function select<State, Move>(edges: readonly Edge<State, Move>[], exploration: number): Edge<State, Move> {
  const reach = exploration * Math.sqrt(edges.reduce((sum, edge) => sum + edge.visits + edge.pending, 1));
  let [best, bestScore] = [edges[0]!, -Infinity];
  for (const edge of edges) {
    const score = meanReturn(edge) + (reach * edge.action.prior) / (1 + edge.visits + edge.pending);
    if (score > bestScore) [best, bestScore] = [edge, score];
  }
  return best;
}

/** Searches from each start until it stops, and returns its choices, the last of which is to stop. */
export async function searchTrees<State, Move>(
  policy: Policy<State, Move>,
  starts: readonly State[],
  budget: SearchBudget,
): Promise<Choice<Move>[][]> {
  type Tree = Node<State, Move>;

  const expand = async (nodes: readonly Tree[]): Promise<void> => {
    const leaves = [...new Set(nodes)].filter((node) => !node.edges);
    if (leaves.length === 0) return;
    for (const [index, { actions, value }] of (await policy.expand(leaves.map(({ state }) => state))).entries()) {
      const best = Math.max(...actions.map(({ reward }) => reward));
      leaves[index]!.value = value;
      leaves[index]!.edges = actions.map((action) => {
        const guess = action.move === undefined ? action.reward : value + action.reward - best;
        return { action, guess, visits: 0, pending: 0, total: 0 };
      });
    }
  };

  /** One play, down to a new leaf or a stop. */
  const descend = (root: Tree): Edge<State, Move>[] => {
    const path: Edge<State, Move>[] = [];
    for (let node: Tree | undefined = root; node?.edges; node = path.at(-1)!.child) {
      const edge = select(node.edges, budget.exploration);
      edge.pending++;
      path.push(edge);
      if (edge.action.move !== undefined) edge.child ??= { state: policy.next(node.state, edge.action.move), value: 0 };
    }
    return path;
  };

  const backUp = (path: readonly Edge<State, Move>[]): void => {
    let rest = path.at(-1)!.child?.value ?? 0;
    for (const edge of path.toReversed()) {
      rest += edge.action.reward;
      edge.total += rest;
      edge.visits++;
      edge.pending--;
    }
  };

  const choices = starts.map((): Choice<Move>[] => []);
  let searching = starts.map((state, index) => ({ index, root: { state, value: 0 } as Tree }));
  await expand(searching.map(({ root }) => root));

  while (searching.length > 0) {
    for (let wave = 0; wave < budget.waves; wave++) {
      const paths = searching.flatMap(({ root }) => Array.from({ length: budget.parallel }, () => descend(root)));
      await expand(paths.flatMap((path) => path.at(-1)!.child ?? []));
      paths.forEach(backUp);
    }
    // The most visited action is taken, and its subtree is kept for the next move.
    searching = searching.flatMap(({ index, root }) => {
      const outcomes = root.edges!.map((edge) => ({ ...edge.action, visits: edge.visits, value: meanReturn(edge) }));
      const chosen = outcomes.reduce((a, b) => ((b.visits - a.visits || b.value - a.value) > 0 ? b : a));
      choices[index]!.push({ chosen, outcomes });
      const child = root.edges![outcomes.indexOf(chosen)]!.child;
      return child ? [{ index, root: child }] : [];
    });
  }
  return choices;
}
