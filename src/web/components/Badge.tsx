import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./Icon";

export interface BadgeLook {
  tone?: "good" | "bad" | "unsure";
  icon?: IconName;
}

export function Badge({ tone, icon, children }: BadgeLook & { children: ComponentChildren }): JSX.Element {
  return (
    <span class={`badge ${tone ?? ""}`}>
      {icon && <Icon name={icon} />}
      {children}
    </span>
  );
}
