import { Element, type ParentNode, Text } from 'domhandler';
import { findAll } from 'domutils';
import { lineOf } from './html-tree.js';

/** Tabs are known by their role, or by the markup of Material for MkDocs and Sphinx Design. */
const isTab = ({ name, attribs }: Element) =>
  attribs.role === 'tab' ||
  (name === 'label' && /^(?:__tabbed_|sd-tab-item)/.test(attribs.for ?? ''));
const isPanel = ({ attribs }: Element) =>
  attribs.role === 'tabpanel' || /^(?:tabbed-block|sd-tab-content)\b/.test(attribs.class ?? '');

/** Moves the name of each tab into its panel, which then reads as a `details` element does. */
export function labelTabs(page: ParentNode): void {
  const parts = findAll((element) => isTab(element) || isPanel(element), page.children);
  const tabsById = new Map(parts.filter(isTab).map((tab) => [tab.attribs.id, tab]));
  const runs = new Map<ParentNode | null, { tabs: Element[]; panels: Element[] }>();
  const groups = new Set<{ tabs: Element[]; panels: Element[] }>();
  let tabs: Element[] = [];
  for (const part of parts) {
    if (isTab(part)) tabs.push(part);
    else {
      const group = (tabs.length ? undefined : runs.get(part.parent)) ?? { tabs, panels: [] };
      group.panels.push(part);
      runs.set(part.parent, group);
      groups.add(group);
      tabs = [];
    }
  }
  for (const group of groups) {
    // Some sites render only the open panel, so order proves nothing unless the counts agree.
    const inOrder = group.tabs.length === group.panels.length ? group.tabs : [];
    for (const [index, panel] of group.panels.entries()) {
      const tab = tabsById.get(panel.attribs['aria-labelledby'] ?? '') ?? inOrder[index];
      if (tab) label(panel, tab);
    }
  }
}

function label(panel: Element, tab: Element): void {
  const summary = new Element('summary', {}, [new Text(lineOf(tab))]);
  panel.children = [new Element('details', {}, [summary, ...panel.children])];
  tab.children = [];
}
