#include "job/forget/user_list.h"

#include "base/file.h"
#include "formats/csv/saved_text.h"

#define LARGEST_LIST (256 * MIB)

/* As a spreadsheet saves one column. With several, no line would match, and nobody would know. */
static ga4_status add_lines(Job *job, Text text, UserIds *ids) {
    size_t line = 1;
    for (const char *at = text.data, *end; at < text_end(text); at = end + 1) {
        for (end = at; end < text_end(text) && *end != '\n' && *end != '\r';) end++;
        Text id = text_trim(text_between(at, end));
        if (id.length > 1 && id.data[0] == '"' && id.data[id.length - 1] == '"')
            id = text_trim((Text){id.data + 1, id.length - 2});
        for (size_t i = 0; i < id.length; i++) {
            if (strchr(",;\t\"", id.data[i]))
                return fail(&job->error, GA4_BAD_CONFIG, "%s:%zu: give one id a line and nothing else", job->users_file,
                            line);
        }
        if (id.length && !ARRAY_PUSH(&job->memory, *ids, id)) return fail_memory(&job->error);
        line += end < text_end(text) && (*end == '\n' || end + 1 == text_end(text) || end[1] != '\n');
    }
    return GA4_OK;
}

static ga4_status read_file(Job *job, UserIds *ids) {
    Buffer bytes = {.memory = &job->memory};
    Text text = NO_TEXT;
    ga4_status status = file_load(job->users_file, LARGEST_LIST, &bytes, &job->error);
    if (status == GA4_OK) {
        status = saved_text(buffer_text(&bytes), &job->scratch, &text, &job->error);
        if (status != GA4_OK) fail(&job->error, status, "%s: %s", job->users_file, job->error.message);
    }
    text = arena_copy(&job->scratch, text);
    buffer_free(&bytes);
    TRY(status);
    return text.data ? add_lines(job, text, ids) : fail_memory(&job->error);
}

ga4_status list_user_ids(Job *job, UserIds *ids) {
    for (size_t i = 0; i < job->users.count; i++) {
        if (!ARRAY_PUSH(&job->memory, *ids, text_of(job->users.items[i]))) return fail_memory(&job->error);
    }
    if (job->users_file) TRY(read_file(job, ids));
    return ids->count ? GA4_OK : fail(&job->error, GA4_BAD_CONFIG, "there is no id to forget");
}
