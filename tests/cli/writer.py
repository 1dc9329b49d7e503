"""LibreOffice Writer without a window, driven through UNO."""
import subprocess
import time
from contextlib import contextmanager

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import DisposedException

FILTERS = {".docx": "MS Word 2007 XML", ".odt": "writer8"}


class Writer:
    def __init__(self, folder):
        address = f"pipe,name=gpss-{folder.name}"
        self.process = subprocess.Popen(
            ["soffice", "--headless", "--norestore", f"--accept={address};urp;",
             f"-env:UserInstallation={(folder / 'profile').as_uri()}"],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.address, self.context = address, None

    def service(self, name):
        """The first call waits for the program to start."""
        local = uno.getComponentContext()
        resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
        while not self.context:
            try:
                self.context = resolver.resolve(
                    f"uno:{self.address};urp;StarOffice.ComponentContext")
            except NoConnectException:
                if self.process.poll() is not None:
                    raise
                time.sleep(0.1)
        return self.context.ServiceManager.createInstance("com.sun.star." + name)

    @contextmanager
    def edit(self, path):
        """Opens the file, or a new document if there is none, and saves it afterwards."""
        document = self.service("frame.Desktop").loadComponentFromURL(
            path.as_uri() if path.exists() else "private:factory/swriter", "_blank", 0, ())
        try:
            yield document
            document.storeAsURL(path.as_uri(),
                                (PropertyValue("FilterName", 0, FILTERS[path.suffix], 0),))
        finally:
            document.close(True)

    def command(self, document, name, **arguments):
        """As from the menu or the keyboard."""
        self.service("frame.DispatchHelper").executeDispatch(
            document.CurrentController.Frame, ".uno:" + name, "", 0,
            tuple(PropertyValue(key, 0, value, 0) for key, value in arguments.items()))

    def quit(self):
        try:
            self.service("frame.Desktop").terminate()
        except DisposedException:
            pass
        self.process.wait()
