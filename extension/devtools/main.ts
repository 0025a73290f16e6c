chrome.devtools.panels.create('Pixelblame', 'icons/32.png', 'devtools-panel.html');
chrome.devtools.panels.elements.createSidebarPane('Mockup', (pane) => pane.setPage('devtools-sidebar.html'));
