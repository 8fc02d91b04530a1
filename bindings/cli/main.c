#include "cli.h"

int main(int argc, char **argv) {
    return ga4_cli_main(argc, argv);
}
