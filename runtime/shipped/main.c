#include "runtime/shipped/desktop.h"

int main(int count, char **arguments)
{
    return desktop_run(count, arguments);
}
