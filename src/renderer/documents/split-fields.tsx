import { Checkbox, Group, NativeSelect, NumberInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { SplitOptions } from "../../shared/contract/documents.ts";
import { queries } from "../core/client.ts";

export const DEFAULT_SPLIT: SplitOptions = { shares: [80, 10, 10], seed: 1 };

const SHARES = ["Train %", "Dev %", "Test %"];

export function SplitFields(props: {
  readonly split: SplitOptions;
  readonly onChange: (split: SplitOptions) => void;
}): ReactNode {
  const { split, onChange } = props;
  const keys = useQuery(queries.triplets.facets.queryOptions()).data?.metadata.map(({ key }) => key) ?? [];
  const whole = { min: 0, allowDecimal: false, allowNegative: false, hideControls: true };
  return (
    <>
      <Group gap="xs" grow>
        {SHARES.map((label, index) => (
          <NumberInput
            key={label}
            {...whole}
            label={label}
            value={split.shares[index]}
            onChange={(value) =>
              onChange({ ...split, shares: split.shares.with(index, Number(value)) as SplitOptions["shares"] })
            }
          />
        ))}
        <NumberInput
          {...whole}
          label="Seed"
          value={split.seed}
          onChange={(value) => onChange({ ...split, seed: Number(value) })}
        />
      </Group>
      <NativeSelect
        label="Keep together"
        value={split.by ?? ""}
        data={[
          { value: "", label: "Each document" },
          ...keys.filter(Boolean).map((key) => ({ value: key, label: `Documents with the same ${key}` })),
        ]}
        onChange={({ currentTarget: { value } }) => onChange({ ...split, by: value || undefined })}
      />
      <Checkbox
        label="Drop from dev and test what an earlier split has too"
        checked={split.dropRepeats ?? false}
        onChange={({ currentTarget: { checked } }) => onChange({ ...split, dropRepeats: checked })}
      />
    </>
  );
}
