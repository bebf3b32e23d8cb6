document.addEventListener("DOMContentLoaded", () => {
    renderMathInElement(document.body, { ignoredClasses: ["fragment"] });
});

// Paper is white, whatever the screen is.
window.addEventListener("beforeprint", () => DoxygenAwesomeDarkModeToggle.enableDarkMode(false));
window.addEventListener("afterprint", DoxygenAwesomeDarkModeToggle.onSystemPreferenceChanged);

DoxygenAwesomeDarkModeToggle.init();
