// A tusk service as a C# object. It belongs to the game's main thread.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Tusk
{
    public sealed class TuskException : Exception
    {
        public TuskException(string message) : base(message) { }
    }

    public sealed class Path
    {
        public Status Status;
        public double Length;
        public Point[] Points;
    }

    public struct Body
    {
        internal IntPtr Handle;
    }

    public sealed class Pathfinder : IDisposable
    {
        public event Action<ulong, EventKind> AgentEvent;

        readonly byte[] error = new byte[Native.ErrorBytes];
        readonly List<IntPtr> bodies = new List<IntPtr>();
        readonly Dictionary<ulong, Action<Path>> listeners = new Dictionary<ulong, Action<Path>>();
        IntPtr service;

        public Pathfinder(Point min, Point max, string toml = "")
        {
            Check(Native.tusk_config_create(Utf8(toml), out IntPtr config, error));
            var bounds = new Native.Box { Min = min, Max = max };
            int result = Native.tusk_service_create(bounds, config, out service, error);
            Native.tusk_config_destroy(config);
            Check(result);
        }

        public void Dispose()
        {
            Native.tusk_service_destroy(service);
            service = IntPtr.Zero;
            bodies.ForEach(Native.tusk_body_destroy);
            bodies.Clear();
        }

        // It lasts as long as the pathfinder, so make one for each kind of unit.
        public Body Disc(double radius, params string[] profiles)
        {
            using (var pins = new Pins())
            {
                var spec = new Native.BodySpec
                {
                    Size = SizeOf<Native.BodySpec>(), Radius = radius, Profiles = pins.Names(profiles)
                };
                Check(Native.tusk_body_create(ref spec, out IntPtr handle, error));
                bodies.Add(handle);
                return new Body { Handle = handle };
            }
        }

        public ulong AddBox(Point min, Point max, params string[] tags)
        {
            using (var pins = new Pins())
            {
                var box = new Native.Feature
                {
                    Size = SizeOf<Native.Feature>(), Shape = Native.ShapeBox, Tags = pins.Names(tags),
                    Points = pins.Pin(new[] { min, max }), PointCount = (UIntPtr)2
                };
                Check(Native.tusk_add(service, ref box, out ulong id, error));
                return id;
            }
        }

        public void Remove(ulong id) => Check(Native.tusk_remove(service, id, error));

        public void SetEnabled(ulong id, bool enabled) =>
            Check(Native.tusk_set_enabled(service, id, enabled ? 1 : 0, error));

        // Tick calls `listener` with any partial paths, and then the final one.
        public void Request(Body body, Point from, Point to, Action<Path> listener)
        {
            var request = new Native.Request
            {
                Size = SizeOf<Native.Request>(), Body = body.Handle, From = from, To = to
            };
            Check(Native.tusk_request_path(service, ref request, out ulong ticket, error));
            listeners[ticket] = listener;
        }

        public ulong AddAgent(Body body, Point at, double speed)
        {
            var spec = new Native.AgentSpec
            {
                Size = SizeOf<Native.AgentSpec>(), Body = body.Handle, At = at, Speed = speed
            };
            Check(Native.tusk_agent_add(service, ref spec, out ulong id, error));
            return id;
        }

        public void MoveTo(ulong agent, Point to, double range = 0) =>
            Check(Native.tusk_agent_move_to(service, agent, to, range, error));

        public Point PositionOf(ulong agent)
        {
            var status = new Native.AgentStatus { Size = SizeOf<Native.AgentStatus>() };
            Check(Native.tusk_agent_get_status(service, agent, ref status, error));
            return status.At;
        }

        public void Tick(double seconds)
        {
            Check(Native.tusk_tick(service, seconds, out UIntPtr updates, out UIntPtr events, error));
            var update = new Native.Update { Size = SizeOf<Native.Update>() };
            for (uint i = 0; i < (uint)updates; i++)
            {
                Check(Native.tusk_get_update(service, (UIntPtr)i, ref update, error));
                Action<Path> listener = listeners[update.Ticket];
                if (update.Status != Status.Partial) listeners.Remove(update.Ticket);
                listener(ToPath(update));
            }
            var happened = new Native.Event { Size = SizeOf<Native.Event>() };
            for (uint i = 0; i < (uint)events; i++)
            {
                Check(Native.tusk_get_event(service, (UIntPtr)i, ref happened, error));
                AgentEvent?.Invoke(happened.Agent, happened.Kind);
            }
        }

        static Path ToPath(Native.Update update)
        {
            var points = new Point[(uint)update.PointCount];
            for (int i = 0; i < points.Length; i++)
                points[i] = Marshal.PtrToStructure<Point>(update.Points + i * Marshal.SizeOf<Point>());
            return new Path { Status = update.Status, Length = update.Length, Points = points };
        }

        void Check(int result)
        {
            if (result == 0) return;
            throw new TuskException(Encoding.UTF8.GetString(error, 0, Array.IndexOf(error, (byte)0)));
        }

        static UIntPtr SizeOf<T>() => (UIntPtr)Marshal.SizeOf<T>();
        static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

        // Holds arrays still for one call. tusk copies what it is given.
        sealed class Pins : IDisposable
        {
            readonly List<GCHandle> handles = new List<GCHandle>();

            public IntPtr Pin(Array array)
            {
                GCHandle handle = GCHandle.Alloc(array, GCHandleType.Pinned);
                handles.Add(handle);
                return handle.AddrOfPinnedObject();
            }

            public Native.Names Names(string[] names) => new Native.Names
            {
                Items = Pin(Array.ConvertAll(names, name => Pin(Utf8(name)))),
                Count = (UIntPtr)names.Length
            };

            public void Dispose() => handles.ForEach(handle => handle.Free());
        }
    }
}
