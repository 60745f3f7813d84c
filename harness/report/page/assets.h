/* The page's HTML, style sheet and scripts, which the build turns into strings. */
#ifndef REPORT_PAGE_ASSETS_H
#define REPORT_PAGE_ASSETS_H

extern const unsigned char page_html[], page_style[], page_script[];

#endif
