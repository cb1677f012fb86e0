// The widths at which the style sheets change the page's layout, as media queries.

/** The panels lie below the graph. */
export const NARROW = "(width < 940px)";
/** There is one column. */
export const PHONE = "(width < 600px)";
