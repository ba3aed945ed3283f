/** The frame of every page. */
import type { ReactElement, ReactNode } from "react";

/** Nothing runs or loads but the site's own files, whatever a name or a record may hold. */
const POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'";

interface PageProps {
  site: string;
  /** Absent on the front page. */
  title?: string;
  links?: readonly (readonly [href: string, text: string])[];
  wide?: boolean;
  children: ReactNode;
}

export function Page({ site, title, links = [], wide, children }: PageProps): ReactElement {
  const root = title === undefined ? "" : "../";
  return (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title === undefined ? site : `${title} · ${site}`}</title>
        <link rel="icon" href={`${root}assets/icon.svg`} />
        <link rel="stylesheet" href={`${root}assets/viewer.css`} />
        <link rel="stylesheet" href={`${root}assets/lgeneral-bench.css`} />
      </head>
      <body className={wide ? "wide" : undefined}>
        <header className="bar">
          <a className="brand" href={`${root}index.html`}>
            LGeneral-bench
          </a>
          <nav aria-label="Site">
            {links.map(([href, text]) => (
              <a key={href} href={href}>
                {text}
              </a>
            ))}
          </nav>
        </header>
        <main>{children}</main>
      </body>
    </html>
  );
}

interface CardProps {
  title: string;
  note?: string;
  children: ReactNode;
}

export function Card({ title, note, children }: CardProps): ReactElement {
  return (
    <section className="card">
      <h3>{title}</h3>
      {note && <p className="note">{note}</p>}
      {children}
    </section>
  );
}

/** What each column means. A phone shows no tooltips. */
export function ColumnKey({
  columns,
}: {
  columns: readonly { title: string; help: string }[];
}): ReactElement {
  const helps = new Map(columns.map(({ title, help }) => [title, help]));
  return (
    <details>
      <summary>What the figures mean</summary>
      <dl className="key">
        {[...helps].map(([title, help]) => (
          <div key={title}>
            <dt>{title}</dt>
            <dd>{help}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
