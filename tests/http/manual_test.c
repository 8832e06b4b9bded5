/* The manual, as the server serves it. */
#include <glob.h>

#include "work.h"

SERVER_SUITE(manual);

static void assert_links_work(const char *name, reply page) {
    for (const char *const *mark = WORDS(" href=\"", " src=\""); *mark != NULL; mark++) {
        for (const char *link = page.body; (link = strstr(link, *mark)) != NULL;) {
            link += strlen(*mark);
            const char *file = formatted("%.*s", (int)strcspn(link, "\"#"), link), *anchor = link + strlen(file);
            bool is_in_contents = link > strstr(page.body, "<nav") && strcmp(name, "index") != 0;
            if (strstr(file, "://") != NULL || is_in_contents) continue;
            reply target = *file == '\0' ? page : get(formatted("/manual/%s", file));
            const char *id = formatted(" id=\"%.*s\"", (int)strcspn(anchor + 1, "\""), anchor + 1);
            cr_expect(target.status == 200 && (*anchor != '#' || strstr(target.body, id) != NULL),
                      "%s has a broken link: %.*s", name, (int)strcspn(link, "\""), link);
        }
    }
}

SERVER_TEST(manual, every_page_is_served_without_a_token_and_every_link_leads_somewhere, "--token", "secret") {
    glob_t pages;
    cr_assert(glob("docs/*.md", 0, NULL, &pages) == 0);
    for (size_t index = 0; index <= pages.gl_pathc; index++) {
        const char *source = index < pages.gl_pathc ? pages.gl_pathv[index] + strlen("docs/") : "index.md";
        const char *name = formatted("%.*s", (int)strcspn(source, "."), source);
        reply page = get(formatted("/manual/%s.html", name));
        ASSERT_STATUS(page, 200);
        cr_assert_str_eq(header_of(page, "Content-Type"), "text/html; charset=utf-8");
        ASSERT_CONTAINS(page.body, "<h1 id=");
        cr_assert(strstr(page.body, "<p>&lt;!--") == NULL && strstr(page.body, " style=\"") == NULL, "%s", name);
        assert_links_work(name, page);
    }
    globfree(&pages);
}

SERVER_TEST(manual, an_address_that_would_break_relative_links_is_redirected, NULL) {
    cr_assert_str_eq(header_of(get("/manual"), "Location"), "manual/");
    cr_assert_str_eq(header_of(get("/manual/jobs/"), "Location"), "../jobs");
    cr_assert_str_eq(get("/manual/").body, get("/manual/index.html").body);
    cr_assert_str_eq(get("/manual/jobs").body, get("/manual/jobs.md").body);
    ASSERT_CONTAINS(get("/manual/jobs").body, "<table");
    ASSERT_PROBLEM(get("/manual/job.html"), 404, "Did you mean \"jobs.html\"");
}
