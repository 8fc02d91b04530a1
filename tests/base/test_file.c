#include "base/file.h"
#include "support/folders.h"
#include "support/testing.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static Path folder, file;
static int folder_syncs, folder_failure;
static off_t size_at_folder_sync;

static struct stat about(Path path) {
    struct stat result = {0};
    assert_int_equal(stat(path.text, &result), 0);
    return result;
}

/* Takes the place of libc's. */
int fsync(int descriptor) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    struct stat synced;
    if (fstat(descriptor, &synced) != 0 || synced.st_ino != about(folder).st_ino) return 0;
    folder_syncs++;
    size_at_folder_sync = about(file).st_size;
    errno = folder_failure;
    return folder_failure ? -1 : 0;
}

static ga4_status fill(void *text, int descriptor, Error *error) {
    struct stat draft;
    assert_int_equal(fstat(descriptor, &draft), 0);
    assert_int_equal(draft.st_mode & 0777, 0600);
    return file_write(descriptor, text, strlen(text)) ? GA4_OK : fail_errno(error, "cannot write");
}

static ga4_status replace(const char *text) {
    Error error;
    return file_replace(file.text, fill, (void *)text, &error);
}

static int set_up(void **state) {
    (void)state;
    umask(0);
    folder = scratch_folder();
    file = path_in(folder, "snapshot");
    folder_syncs = folder_failure = 0;
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    remove_folder(folder);
    return 0;
}

static void a_new_file_is_for_its_owner_and_a_replaced_one_keeps_its_permissions(void **state) {
    (void)state;
    assert_int_equal(replace("one"), GA4_OK);
    assert_int_equal(about(file).st_mode & 0777, 0600);
    assert_int_equal(chmod(file.text, 0640), 0);
    if (geteuid() == 0) assert_int_equal(chown(file.text, 1234, 5678), 0);
    struct stat before = about(file);
    assert_int_equal(replace("second"), GA4_OK);
    assert_int_equal(about(file).st_size, 6);
    assert_int_equal(about(file).st_mode & 0777, 0640);
    assert_int_equal(about(file).st_uid, before.st_uid);
    assert_int_equal(about(file).st_gid, before.st_gid);
}

static void the_folder_is_synced_after_the_rename(void **state) {
    (void)state;
    assert_int_equal(replace("one"), GA4_OK);
    assert_int_equal(replace("second"), GA4_OK);
    assert_int_equal(folder_syncs, 2);
    assert_int_equal(size_at_folder_sync, 6);
    folder_failure = EIO;
    assert_int_equal(replace("third"), GA4_IO_ERROR);
    folder_failure = EINVAL; /* a file system that cannot sync folders */
    assert_int_equal(replace("fourth"), GA4_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_new_file_is_for_its_owner_and_a_replaced_one_keeps_its_permissions, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(the_folder_is_synced_after_the_rename, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
