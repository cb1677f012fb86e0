// The bar below the pictures.

import {
  Focus,
  Maximize,
  Network,
  PanelLeft,
  PanelRight,
  Pause,
  Play,
  Presentation,
  Redo2,
  Search,
  Undo2,
  X,
} from "lucide-preact";
import type { JSX } from "preact";
import { fitAll } from "../keys";
import type { Side } from "../state/panels";
import type { Store } from "../state/store";
import { IconButton, Segments } from "./controls";
import { ViewMenu } from "./options/ViewMenu";

interface Props {
  store: Store;
}

export function ViewControls({ store }: Props): JSX.Element {
  const { presenter, document } = store;
  const [canUndo, canRedo] = [document.canUndo.value, document.canRedo.value];
  const hasPanels = !presenter.isOn.value && !store.document.lesson.value;
  return (
    <div class="view-controls">
      {hasPanels && <PanelButton store={store} side="steps" />}
      <ViewSwitch store={store} />
      <div class="buttons">
        <ViewMenu store={store} />
        <ScopeButton store={store} />
        <FitButton store={store} />
        {!presenter.isOn.value && (
          <IconButton
            icon={Search}
            label="Search"
            shortcut="/"
            onClick={() => store.workbench.openDialog("search")}
          />
        )}
        {!presenter.isOn.value && (canUndo || canRedo) && (
          <>
            <IconButton
              icon={Undo2}
              label="Undo"
              shortcut="Ctrl+Z"
              disabled={!canUndo}
              onClick={() => store.document.undo()}
            />
            <IconButton
              icon={Redo2}
              label="Redo"
              shortcut="Ctrl+Shift+Z"
              disabled={!canRedo}
              onClick={() => store.document.redo()}
            />
          </>
        )}
        {(presenter.isOn.value || presenter.isPlaying.value) && <PlayButton store={store} />}
        {presenter.isOn.value ? (
          <IconButton icon={X} label="Stop presenting" shortcut="P" onClick={() => presenter.toggle()} />
        ) : (
          <button
            class="present"
            aria-label="Present"
            title="Show only the graph and the reason, both large (P)"
            onClick={() => presenter.toggle()}
          >
            <Presentation size={15} /> <span>Present</span>
          </button>
        )}
      </div>
      {hasPanels && <PanelButton store={store} side="details" />}
    </div>
  );
}

function PanelButton({
  store: {
    workbench: { panels },
  },
  side,
}: Props & { side: Side }): JSX.Element {
  const label = `${panels[side].value.isOpen ? "Hide" : "Show"} the ${side}`;
  return (
    <span class="panel-button">
      <IconButton
        icon={side === "steps" ? PanelLeft : PanelRight}
        label={label}
        onClick={() => panels.toggle(side)}
      />
    </span>
  );
}

export function ViewSwitch({ store }: Props): JSX.Element {
  return (
    <Segments
      label="Panes"
      options={[
        ["both", "Both"],
        ["before", "Before"],
        ["after", "After"],
      ]}
      value={store.view.panes.value}
      onChange={(view) => store.view.showPanes(view)}
    />
  );
}

export function ScopeButton({ store }: Props): JSX.Element {
  const isNear = Boolean(store.engine.painted.value?.frame.scene.neighbourhood);
  const [Icon, label, meaning] = isNear
    ? [Network, "Whole graph", "Show this place in the whole graph"]
    : [Focus, "Nearby only", "Show only the blocks around the selection, or around each change"];
  return (
    <button aria-label={label} title={`${meaning} (N)`} onClick={() => store.viewer.toggleScope()}>
      <Icon size={15} /> <span>{label}</span>
    </button>
  );
}

export function FitButton({ store }: Props): JSX.Element {
  return <IconButton icon={Maximize} label="Fit" shortcut="F" onClick={() => fitAll(store)} />;
}

export function PlayButton({ store: { presenter } }: Props): JSX.Element {
  const isPlaying = presenter.isPlaying.value;
  return (
    <IconButton
      icon={isPlaying ? Pause : Play}
      label={isPlaying ? "Pause the steps" : "Play the steps"}
      shortcut="Space"
      onClick={() => void presenter.togglePlaying()}
    />
  );
}
