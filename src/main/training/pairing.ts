/**
 * Pairs rows with columns one to one, the best remaining pair first, and sums the pairs' scores.
 * Ties go to the first row, then the first column.
 */
export function pairedSum(scores: readonly (readonly number[])[]): number {
  const pairs = scores.flatMap((cells, row) => cells.map((score, column) => ({ score, row, column })));
  const [rows, columns] = [new Set<number>(), new Set<number>()];
  let sum = 0;
  for (const { score, row, column } of pairs.toSorted((a, b) => b.score - a.score)) {
    if (rows.has(row) || columns.has(column)) continue;
    rows.add(row);
    columns.add(column);
    sum += score;
  }
  return sum;
}

export function harmonicMean(precision: number, recall: number): number {
  return precision + recall > 0 ? (2 * precision * recall) / (precision + recall) : 0;
}
