/* Tells the windows of GPSS Workbench what Windows tells them at log-off, and prints the class of
 * any that objects. It leaves the program to end by itself. */
#include <stdio.h>
#include <windows.h>

static DWORD process;

static BOOL CALLBACK send_to_window(HWND window, LPARAM message)
{
    DWORD owner = 0;
    GetWindowThreadProcessId(window, &owner);
    char class[64] = "";
    GetClassNameA(window, class, sizeof class);
    if (owner == process && !SendMessageA(window, (UINT)message, TRUE, ENDSESSION_LOGOFF) &&
        message == WM_QUERYENDSESSION)
        puts(class);
    return TRUE;
}

int main(void)
{
    if (!GetWindowThreadProcessId(FindWindowA("gdkSurfaceToplevel", NULL), &process))
        return 1;
    EnumWindows(send_to_window, WM_QUERYENDSESSION);
    EnumWindows(send_to_window, WM_ENDSESSION);
    return 0;
}
