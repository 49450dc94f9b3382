"""Lines that change Python's state, each with an expression that would show the change."""

CHANGES = [
    ("x = 1", "'x' in globals()"),
    ("math.pi = 3", "math.pi"),
    ("del math.pi; math.extra = 1", "math.pi, hasattr(math, 'extra')"),
    ("math.pi = numpy.arange(3)", "math.pi"),
    ("numpy.linalg.norm = None", "numpy.linalg.norm([3, 4])"),
    (
        "builtins.len = builtins.isinstance = builtins.repr = None; builtins.extra = 1",
        "len('ab'), 'extra' in vars(builtins)",
    ),
    ("vars(builtins).clear()", "len('ab')"),
    ("json.dumps = json.JSONEncoder = re.sub = os.scandir = time.monotonic = None", "json.dumps(1)"),
    ("sys.stdout = sys.stderr = sys.stdin = None", "print('heard')"),
    ("sys.stdout.write = len; sys.stdout.close()", "print('heard')"),
    ("sys.modules['math'] = None; del sys.modules['json']", "math.pi, json.dumps(1)"),
    (
        "sys.path.clear(); sys.meta_path.clear(); sys.argv.append('x')",
        "sys.path, len(sys.meta_path), sys.argv",
    ),
    ("sys.path = []; sys.meta_path = []", "sys.path, len(sys.meta_path)"),
    ("decimal.getcontext().prec = 3", "decimal.Decimal(1) / 3"),
    (
        "numpy.set_printoptions(precision=1); numpy.seterr(all='raise')",
        "numpy.array([0.123]), numpy.geterr()",
    ),
    ("sys.setrecursionlimit(90_000)", "sys.getrecursionlimit()"),
    ("sys.setrecursionlimit(len(inspect.stack()) + 40)", "sys.getrecursionlimit()"),
    ("sys.set_int_max_str_digits(0); gc.disable()", "sys.get_int_max_str_digits(), gc.isenabled()"),
    ("os.environ['LESSON'] = '1'; del os.environ['PATH']", "'LESSON' in os.environ, 'PATH' in os.environ"),
    ("sys.settrace(lambda *_: None); sys.setprofile(lambda *_: None)", "sys.gettrace(), sys.getprofile()"),
    ("warnings.simplefilter('error')", "warnings.filters[0]"),
    (
        "logging.disable(); logging.root.setLevel(1); logging.getLogger('a').setLevel(5)",
        "logging.getLogger('a').isEnabledFor(30), logging.getLogger('a').level, logging.root.level",
    ),
    ("logging.root.addHandler(logging.NullHandler())", "len(logging.root.handlers)"),
    (
        "os.makedirs('a/b'); open('a/b/c', 'w'); open('../d', 'w'); os.chdir('a')",
        "os.getcwd(), os.listdir(), os.listdir('..')",
    ),
    ("os.chdir('/'); shutil.rmtree('/home/learner')", "os.getcwd(), os.listdir()"),
    ("signal.signal(signal.SIGINT, signal.SIG_IGN)", "callable(signal.getsignal(signal.SIGINT))"),
    ("csv.field_size_limit(5)", "csv.field_size_limit()"),
    ("calendar.setfirstweekday(6)", "calendar.firstweekday()"),
    ("decimal.DefaultContext.prec = 3", "decimal.Context().divide(1, 3)"),
    ("fractions.Fraction.__str__ = lambda _: '?'", "str(fractions.Fraction(1, 2))"),
    ("unittest.defaultTestLoader.testNamePatterns = ['x']", "unittest.defaultTestLoader.testNamePatterns"),
    (
        "string.Template.delimiter = '%'; keyword.kwlist.clear()",
        "string.Template.delimiter, len(keyword.kwlist)",
    ),
    ("collections.abc.Sized.register(int)", "isinstance(1, collections.abc.Sized)"),
    ("sys.addaudithook(lambda event, _: event == 'os.listdir' and print('!'))", "os.listdir()"),
    ("atexit.register(print, 'bye')", "atexit._ncallbacks()"),
    (
        "open('/tmp/left', 'w').write('x'); os.remove('/dev/null')",
        "os.listdir('/tmp'), os.path.exists('/dev/null')",
    ),
    ("os.dup2(os.open('/tmp/held', os.O_CREAT), 0); os.pipe()", "os.dup(0), os.fstat(0).st_mode"),
    (
        "os.truncate(os.path.dirname(numpy.__file__) + '/version.pyc', 0)",
        "__import__('importlib').reload(numpy.version).version",
    ),
    ("numpy.fft.fft([1]); numpy.random.seed(1)", "__import__('numpy.fft').fft.fft([1, 1])"),
    ("numpy.ones(9999)[:] = 7; bytearray(b'x' * 3_000_000)", "numpy.empty(400_000, 'B').any()"),
    ("kept = js.Object.new(); js.JSON; del js", "js.JSON.stringify(js.Array.new())"),
    (
        "js.setInterval(create_proxy(lambda: print('late')), 1); js.eval('new Promise(setTimeout)')",
        "time.sleep(0.02)",
    ),
]
IMPORTS = """
import atexit, builtins, calendar, collections.abc, csv, decimal, fractions, gc, inspect, js, json, keyword
import logging, math, numpy, os, re, shutil, signal, string, sys, time, unittest, warnings
from pyodide.ffi import create_proxy
"""
