#include "support/client.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <stdlib.h>

const char *trusted_certificate;

static json_t *kept_json;

static reply make_reply(long status, const char *head, const char *body, size_t size) {
    if (kept_json == NULL) kept_json = json_array();
    json_t *bytes = json_stringn_nocheck(body, size), *json = json_loadb(body, size, JSON_REJECT_DUPLICATES, NULL);
    json_array_append_new(kept_json, bytes);
    if (json != NULL) json_array_append_new(kept_json, json);
    return (reply){status, formatted("%s", head), json_string_value(bytes), size, json};
}

static size_t collect(const char *data, size_t one, size_t size, void *bytes) {
    ek_bytes_add(bytes, data, one * size);
    return one * size;
}

reply request(const char *method, const char *path, const char *body, const char *const *headers) {
    CURL *curl = curl_easy_init();
    struct curl_slist *lines = NULL;
    for (; headers != NULL && *headers != NULL; headers++) lines = curl_slist_append(lines, *headers);
    ek_bytes head = {0}, content = {0};
    curl_easy_setopt(curl, CURLOPT_URL, formatted("%s%s", server.url, path));
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(curl, CURLOPT_NOBODY, (long)(strcmp(method, "HEAD") == 0));
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, lines);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, 60L);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, &head);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &content);
    if (body != NULL) curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
    if (trusted_certificate != NULL) curl_easy_setopt(curl, CURLOPT_CAINFO, trusted_certificate);
    CURLcode result = curl_easy_perform(curl);
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_cleanup(curl);
    curl_slist_free_all(lines);
    reply answer = make_reply(status, ek_bytes_text(&head), ek_bytes_text(&content), content.size);
    ek_bytes_free(&head);
    ek_bytes_free(&content);
    cr_assert(result == CURLE_OK, "%s %s: %s\n%s", method, path, curl_easy_strerror(result), server_log());
    return answer;
}

reply get(const char *path) { return request("GET", path, NULL, NULL); }

reply post(const char *path, const char *body) { return request("POST", path, body, NULL); }

const char *header_of(reply answer, const char *name) {
    const char *line = strcasestr(answer.head, formatted("\r\n%s: ", name));
    if (line == NULL) return "";
    const char *value = strstr(line, ": ") + 2;
    return formatted("%.*s", (int)strcspn(value, "\r"), value);
}

json_t *json_at(reply answer, const char *path) {
    json_t *value = answer.json;
    for (size_t length; *path != '\0'; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(path, NULL, 10))
                                     : json_object_getn(value, path, length);
    }
    return value;
}

const char *text_at(reply answer, const char *path) {
    cr_assert(json_is_string(json_at(answer, path)), "No text at %s in %.900s", path, answer.body);
    return json_string_value(json_at(answer, path));
}

double number_at(reply answer, const char *path) {
    cr_assert(json_is_number(json_at(answer, path)), "No number at %s in %.900s", path, answer.body);
    return json_number_value(json_at(answer, path));
}

const char *without_meta(const json_t *report) {
    cr_assert(json_is_object(report));
    json_t *copy = json_deep_copy(report);
    json_object_del(copy, "meta");
    char *text = json_dumps(copy, JSON_COMPACT);
    const char *kept = formatted("%s", text);
    free(text);
    json_decref(copy);
    return kept;
}

double metric(const char *sample) {
    reply metrics = get("/metrics");
    ASSERT_STATUS(metrics, 200);
    const char *line = strstr(metrics.body, formatted("\n%s ", sample));
    return line != NULL ? strtod(line + strlen(sample) + 2, NULL) : 0;
}

const char *post_job(const char *body) {
    reply accepted = post("/v1/jobs", body);
    ASSERT_STATUS(accepted, 202);
    return header_of(accepted, "Location");
}

bool job_has_status(const char *path, const char *status) { return strcmp(text_at(get(path), "status"), status) == 0; }

reply await_job(const char *path) {
    reply job;
    EVENTUALLY(strstr("queued running", text_at(job = get(path), "status")) == NULL);
    return job;
}

int open_connection(void) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)server.port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert(connection >= 0 && connect(connection, (struct sockaddr *)&address, sizeof address) == 0);
    return connection;
}

void send_text(int connection, const char *text) {
    cr_assert(send(connection, text, strlen(text), MSG_NOSIGNAL) == (ssize_t)strlen(text),
              "The server stopped reading");
}

int begin_post(const char *path, const char *body) {
    int connection = open_connection();
    send_text(connection, formatted("POST %s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                                    "Content-Length: %zu\r\n\r\n",
                                    path, strlen(body)));
    send_text(connection, body);
    return connection;
}

reply read_reply(int connection) {
    ek_bytes bytes = {0};
    char piece[16384];
    for (ssize_t size; (size = read(connection, piece, sizeof piece)) > 0;) ek_bytes_add(&bytes, piece, (size_t)size);
    close(connection);
    const char *text = ek_bytes_text(&bytes), *gap = strstr(text, "\r\n\r\n"), *body = gap != NULL ? gap + 4 : text;
    long status = strncmp(text, "HTTP/1.1 ", 9) == 0 ? strtol(text + 9, NULL, 10) : 0;
    reply answer = make_reply(status, formatted("%.*s", (int)(body - text), text), body, strlen(body));
    ek_bytes_free(&bytes);
    return answer;
}
