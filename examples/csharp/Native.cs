// The part of tusk/c_api.h that Pathfinder.cs uses. Every struct is blittable, and none of this
// needs unsafe code.
using System;
using System.Runtime.InteropServices;

namespace Tusk
{
    [StructLayout(LayoutKind.Sequential)]
    public struct Point
    {
        public double X, Y;

        public Point(double x, double y) { X = x; Y = y; }
    }

    public enum Status
    {
        Partial, Found, Unreachable, GaveUp, StartBlocked, BackedOff, Throttled, Cancelled, Busy, Invalid
    }

    public enum EventKind { Arrived, AsCloseAsItGets, ReachedLink, Displaced, Stuck }

    static class Native
    {
        const string Library = "tusk_c";
        const CallingConvention C = CallingConvention.Cdecl;
        public const int ErrorBytes = 512;
        public const int ShapeBox = 1;

        [StructLayout(LayoutKind.Sequential)]
        public struct Box { public Point Min, Max; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Names { public IntPtr Items; public UIntPtr Count; }

        [StructLayout(LayoutKind.Sequential)]
        public struct BodySpec
        {
            public UIntPtr Size;
            public IntPtr Corners;
            public UIntPtr CornerCount;
            public Names Profiles;
            public double Radius;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Feature
        {
            public UIntPtr Size;
            public IntPtr Points;
            public UIntPtr PointCount;
            public IntPtr RingSizes;
            public UIntPtr RingCount;
            public Names Tags;
            public int Role, Shape, OneWay;
            public double Radius, Cost;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Request
        {
            public UIntPtr Size;
            public IntPtr Body, Points;
            public UIntPtr PointCount;
            public int Goal, ClearLine, Priority;
            public Point From, To;
            public double Range, Margin, Snap;
            public ulong Obstacle, Seed, Agent;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Update
        {
            public UIntPtr Size;
            public IntPtr Points;
            public UIntPtr PointCount;
            public IntPtr Links;
            public UIntPtr LinkCount, GoalIndex;
            public IntPtr Reason;
            public Status Status;
            public int HasClosest;
            public Point Closest;
            public double Length, Cost;
            public ulong Ticket, WorldVersion;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct AgentSpec
        {
            public UIntPtr Size;
            public IntPtr Body;
            public int Priority, MovedByGame, WaitsAtLinks;
            public Point At;
            public double Speed, Margin;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct AgentStatus { public UIntPtr Size; public int State; public Point At, Velocity; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Event
        {
            public UIntPtr Size;
            public IntPtr Reason;
            public EventKind Kind;
            public ulong Agent;
            public Point At, To;
        }

        [DllImport(Library, CallingConvention = C)]
        public static extern int tusk_config_create(byte[] toml, out IntPtr config, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern void tusk_config_destroy(IntPtr config);
        [DllImport(Library, CallingConvention = C)]
        public static extern int tusk_body_create(ref BodySpec spec, out IntPtr body, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern void tusk_body_destroy(IntPtr body);
        [DllImport(Library, CallingConvention = C)]
        public static extern int tusk_service_create(Box bounds, IntPtr config, out IntPtr service, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern void tusk_service_destroy(IntPtr service);
        [DllImport(Library, CallingConvention = C)]
        public static extern int tusk_add(IntPtr service, ref Feature feature, out ulong id, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int tusk_remove(IntPtr service, ulong id, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int tusk_set_enabled(IntPtr service, ulong id, int enabled, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int tusk_request_path(IntPtr service, ref Request request, out ulong ticket, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int tusk_tick(IntPtr service, double seconds, out UIntPtr updates, out UIntPtr events, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int tusk_get_update(IntPtr service, UIntPtr index, ref Update update, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int tusk_get_event(IntPtr service, UIntPtr index, ref Event happened, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int tusk_agent_add(IntPtr service, ref AgentSpec spec, out ulong id, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int tusk_agent_move_to(IntPtr service, ulong id, Point to, double range, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int tusk_agent_get_status(IntPtr service, ulong id, ref AgentStatus status, [Out] byte[] error);
    }
}
