"""Watching the processes that a test has started."""

import signal

import psutil

# It counts for hours, and needs no memory.
RUNAWAY = "SELECT (COUNT(*) AS ?n) { " + " ".join(f"?s{i} ?p{i} ?o{i} ." for i in range(8)) + " }"


def hear_ctrl_c():
    """For `preexec_fn`. A shell has its background jobs ignore Ctrl-C, and a child would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def busy_child(pid, wait_until):
    """The child that is at work on a query, known by the CPU time that it uses from now on."""
    parent = psutil.Process(pid)
    before = {child: child.cpu_times().user for child in parent.children()}

    def busy():
        return next((each for each in parent.children() if each.cpu_times().user > before.get(each, 0) + 0.3), None)

    return wait_until(busy)


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
