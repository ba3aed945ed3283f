/** The site's stylesheet and icon. Colours and fonts are the replay viewer's `--lgb-*` variables. */

export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<path d="M1 16 8.5 3h15L31 16l-7.5 13h-15z" fill="#28598a"/>
<path d="M10 11h12v10H10zm0 0 12 10m0-10L10 21" fill="none" stroke="#f2b661" stroke-width="1.8"/>
</svg>
`;

export const STYLE = `
:root { color-scheme: light dark; }
body {
  margin: 0; background: var(--lgb-page); color: var(--lgb-text);
  font: 15px/1.5 var(--lgb-font); --width: 1120px;
}
body.wide { --width: 1600px; }
main { max-width: var(--width); margin: 0 auto; padding: 0 20px 56px; }
a { color: var(--lgb-accent); text-decoration: none; }
a:hover { text-decoration: underline; }
h1, h2, .hero p, .note, code { overflow-wrap: anywhere; }
code, pre { font: 0.88em var(--lgb-mono); }

.bar {
  display: flex; flex-wrap: wrap; gap: 4px 24px; align-items: center; justify-content: space-between;
  padding: 12px max(20px, (100% - var(--width)) / 2);
  background: var(--lgb-panel); border-bottom: 1px solid var(--lgb-line);
}
.brand {
  padding-left: 34px; background: url(icon.svg) left center / 26px no-repeat;
  color: inherit; font-weight: 700; line-height: 28px;
}
.bar nav { display: flex; gap: 18px; font-size: 14px; }
.hero { padding-top: 40px; }
.hero h1 { margin: 0; font-size: clamp(26px, 4.5vw, 38px); line-height: 1.15; letter-spacing: -0.02em; }
.hero p { max-width: 46em; margin: 10px 0 0; color: var(--lgb-muted); font-size: 16px; }
section > h2 { margin: 36px 0 0; font-size: 21px; letter-spacing: -0.01em; }
.note { margin: 2px 0 12px; color: var(--lgb-muted); font-size: 13px; }
.about { max-width: 52em; margin: 6px 0 0; }
.versions { margin-top: 10px; }
.verdict { max-width: 52em; margin: 8px 0 16px; font-size: 17px; overflow-wrap: anywhere; }
details { margin-top: 10px; font-size: 14px; }
summary { color: var(--lgb-accent); cursor: pointer; }
.key { margin: 6px 0 0; }
.key div { display: grid; grid-template-columns: 7.5em 1fr; gap: 10px; padding: 3px 0; }
.key dt { font-weight: 600; overflow-wrap: anywhere; }
.key dd { margin: 0; }

.card {
  min-width: 0; margin-top: 16px; padding: 18px 20px;
  background: var(--lgb-panel); border: 1px solid var(--lgb-line); border-radius: 10px;
}
.card h3 { margin: 0; font-size: 16px; }
.card h4 { margin: 22px 0 2px; font-size: 14px; }
.card ul { margin: 8px 0 0; padding-left: 18px; font-size: 14px; }
.card li + li { margin-top: 6px; }
.card pre { margin: 8px 0 0; padding: 10px 12px; overflow-x: auto; background: var(--lgb-well); border-radius: 6px; }
.columns { display: grid; align-items: start; grid-template-columns: 3fr 2fr; gap: 0 16px; margin-top: 24px; }

.scroll { overflow-x: auto; }
.scroll table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
.scroll th, .scroll td { padding: 8px; white-space: nowrap; }
.scroll th { color: var(--lgb-muted); font-size: 12px; font-weight: 600; }
.scroll td { border-top: 1px solid var(--lgb-line); }
.scroll tbody tr:hover { background: color-mix(in srgb, var(--lgb-well) 50%, transparent); }
.scroll .left { text-align: left; }
.scroll .right { text-align: right; }
.scroll .place { width: 1.2em; }
.scroll .plot { width: 26%; min-width: 72px; padding-inline: 14px; }
.scroll td.lead { font-size: 16px; font-weight: 700; }
.scroll td.name { min-width: 13em; white-space: normal; overflow-wrap: anywhere; font-weight: 600; }
.reference, .reference a { color: var(--lgb-muted); }
.scroll .reference td { font-weight: 400; }
.track { display: grid; grid-template-columns: 3.1em minmax(64px, 1fr); align-items: center; }
.tag {
  display: inline-block; margin-left: 4px; padding: 0 7px; border: 1px solid var(--lgb-line); border-radius: 9px;
  color: var(--lgb-muted); font-size: 11px; font-weight: 400; white-space: nowrap; vertical-align: 1px;
}
.tag.good { border-color: currentColor; color: var(--lgb-good); }
.weakness { margin-left: 4px; padding: 0 7px; border: 1px solid; border-radius: 9px; color: var(--lgb-bad); font-size: 11px; }
.skills details { margin-top: 4px; }
.skills ul { margin-bottom: 10px; }
.skills blockquote { max-width: 52em; margin: 16px 0 0; padding-left: 14px; border-left: 3px solid var(--lgb-accent); font-size: 17px; overflow-wrap: anywhere; }

.tiles { display: flex; flex-wrap: wrap; gap: 8px; margin: 0 0 12px; }
.tiles div { flex: 1 0 4em; max-width: 11em; padding: 8px 10px; background: var(--lgb-well); border-radius: 6px; white-space: nowrap; min-width: max-content; }
.tiles dt { color: var(--lgb-muted); font-size: 12px; }
.tiles dd { margin: 0; font-size: 17px; font-weight: 600; }
.downloads { margin: 8px 0 0; font-size: 14px; }
.downloads div, .games div {
  display: flex; gap: 4px 12px; align-items: center; padding: 6px 0; border-top: 1px solid var(--lgb-line);
}
.downloads dd { margin-left: auto; color: var(--lgb-muted); text-align: right; }
.games { margin: 0; columns: 28em; column-gap: 32px; }
.games div { break-inside: avoid; }
.games dt { flex: 0 0 12em; font-size: 14px; overflow-wrap: anywhere; }
.games dd { display: flex; flex-wrap: wrap; gap: 6px; margin: 0; }
.chip {
  --tone: var(--lgb-muted);
  display: grid; width: 4.1em; padding: 4px 0; border-radius: 6px; text-align: center; line-height: 1.25;
  background: color-mix(in srgb, var(--tone) 14%, transparent); color: var(--tone);
}
.chip small { color: var(--lgb-muted); font-size: 11px; overflow-wrap: anywhere; }
.chip.win { --tone: var(--lgb-good); }
.chip.loss { --tone: var(--lgb-bad); }
.chip.dnf { --tone: var(--lgb-warn); }
a.chip:hover { outline: 2px solid var(--tone); text-decoration: none; }

.caption h1 { margin: 14px 0 0; font-size: 19px; }
.wide main { padding-bottom: 12px; }
main [data-replay] { overflow: hidden; border: 1px solid var(--lgb-line); border-radius: 10px; height: max(480px, 100vh - 148px); }

@media (max-width: 760px) {
  main { padding: 0 10px 40px; }
  .bar { padding: 10px; }
  .hero { padding-top: 24px; }
  .card { padding: 14px 10px; }
  .columns { grid-template-columns: 1fr; }
  .scroll th, .scroll td { padding: 7px 5px; }
  .scroll .minor { display: none; }
  .scroll td.name { min-width: 8em; }
  .tag { margin-left: 0; }
  .games div { flex-wrap: wrap; }
  .games dt { flex-basis: 100%; }
}
`;
