import type { JSX } from "preact";
import type { Tuning } from "../../api/types";
import { Badge } from "../../components/Badge";
import { Card } from "../../components/Card";
import { figure, points } from "../../format";
import { spoken } from "../../report/spoken";
import { useWorkbench } from "../../state/workbench";

export function BestSoFar({ best, tried = 0 }: { best: NonNullable<Tuning["best"]>; tried?: number }): JSX.Element {
  const { game } = useWorkbench();
  return (
    <Card title="The best so far" note={tried > 0 && `${figure(tried)} tried`}>
      <div class="candidate-text" role="status">
        <p>
          {Object.keys(best.changes).length > 0
            ? spoken(best.description, game)
            : "Nothing yet beats the rules as they are."}
        </p>
        <div class="badges">
          <Badge tone="unsure">{best.seems_met ? "Seems to be on target" : `${points(best.miss)} points off`}</Badge>
          <span class="muted">The search goes on, and its finds are measured again at the end.</span>
        </div>
      </div>
    </Card>
  );
}
